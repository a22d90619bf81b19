"""Rule sets in words, as a file, and compared."""
