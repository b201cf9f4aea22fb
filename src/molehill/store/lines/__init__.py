"""Lines against a stored season: what they would add, and its facts written as lines."""
