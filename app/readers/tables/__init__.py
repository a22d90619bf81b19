"""Tables with a heading, of games or of players."""
