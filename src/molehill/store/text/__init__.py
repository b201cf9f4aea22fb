"""A season as the text that its user wrote: reading it, editing it and merging two versions."""
