"""Friends' seasons and polls, beside the viewer's own."""
