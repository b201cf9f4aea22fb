"""The forms with a field for each key of an entry."""
