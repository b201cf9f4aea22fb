"""A ranking in words, in pictures and for other programs."""
