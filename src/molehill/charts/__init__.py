"""Charts as styled lines of text, and as SVG."""
