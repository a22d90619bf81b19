"""A sheet is a line of imports. A new file is compared with its last version, and doubt is a question."""
