"""The review and the lessons of finished seasons."""
