"""A season from a fan's spreadsheet, which has a letter for each candidate and task."""
