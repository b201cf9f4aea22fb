"""The line: one field for all that can be said in a sentence."""
