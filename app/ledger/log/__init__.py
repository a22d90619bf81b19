"""The log: what each step did, stored as kinds and ids and worded when read."""
