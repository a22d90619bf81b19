"""What the pages of an import need: its uploaded files, its choice of columns and the answers to its questions."""
