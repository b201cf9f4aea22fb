"""The parts of the main screen. Each reads the session, and knows nothing of the screen or the app."""
