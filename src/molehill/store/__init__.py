"""Season files: reading them, changing their text, saving them safely, and hiding what was not watched."""
