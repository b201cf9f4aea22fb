"""General widgets. They know nothing of seasons."""
