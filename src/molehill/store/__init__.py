"""Files, and the text in them."""
