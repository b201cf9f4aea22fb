"""Records from a table, from survivoR's votes, or from season files."""
