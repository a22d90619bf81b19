"""Who plays whom, from the entrants and the earlier rounds. Pure: the same question always has the same answer."""
