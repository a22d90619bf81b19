"""The rules that a club has adopted, and trials of others."""
