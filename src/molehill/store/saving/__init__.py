"""An open season on disk: saving, undo, kept versions and saves from outside."""
