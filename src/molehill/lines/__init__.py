"""One sentence for one thing that was seen: the vocabulary, and reading and writing a line."""
