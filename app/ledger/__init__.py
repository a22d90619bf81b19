"""The use cases, in a folder for each subject: steps that write, and queries that only read."""
