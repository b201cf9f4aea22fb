"""The odds as a table and as charts."""
