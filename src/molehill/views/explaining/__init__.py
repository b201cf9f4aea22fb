"""Why the odds are as they are, in words and bars."""
