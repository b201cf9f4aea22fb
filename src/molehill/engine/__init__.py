"""Pure functions: a season in, a timeline of odds out."""
