"""Answers put into words and tables, for the app and the commands alike."""
