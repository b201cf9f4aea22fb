"""The points game that viewers play against each other."""
