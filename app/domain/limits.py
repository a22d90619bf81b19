"""The limits that the manual states."""

MAX_FILE_BYTES = 1024**3
MAX_PAGE_BYTES = 20 * 1024**2
MAX_PROSE_BYTES = 1024**2
"""This limit is for Markdown, and plain text that is not delimited."""
MAX_PAGE_DEPTH = 200
MAX_PAGE_CELLS = 1_000_000
MAX_CROSSTABLE_ROWS = 10_000
MAX_NAME_LENGTH = 200
MAX_RATING = 3500
MAX_GAME_COUNT = 100_000
MAX_ROUND = 999
MAX_BOARDS = 200
MAX_RULED_PLAYERS = 50_000
"""One file's pairing rules may name a player so many times in all."""
MAX_ID = 10**15
FIRST_YEAR = 1800
"""No game and no birth is earlier; a year before it is a typing slip."""
