"""Why the odds are as they are, and how sure one may be."""
