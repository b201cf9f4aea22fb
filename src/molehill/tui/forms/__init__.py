"""Forms: plain objects that take keys in order and show lines, so that no key of a burst is lost."""
