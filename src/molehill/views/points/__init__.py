"""The points game, in words."""
