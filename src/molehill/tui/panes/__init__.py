"""The widgets. They hold only what is on view."""
