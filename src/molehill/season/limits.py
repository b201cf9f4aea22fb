"""The version of the file's format, and how large a season may be."""

FORMAT = 1
MOST_CANDIDATES = 100
MOST_ENTRIES = 20_000
MOST_SETS = 500
LAST_EPISODE = 200
MOST_BYTES = 5_000_000
DEEPEST_NESTING = 20
