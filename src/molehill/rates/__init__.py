"""Hit rates with uncertainty, from hierarchical beta-binomial models."""
