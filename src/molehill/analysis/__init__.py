"""Questions asked of a season."""
