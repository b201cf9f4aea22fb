"""The system's own clipboard, for terminals that do not pass on a copy (OSC 52)."""


def copy_text(text: str) -> bool:
    """Puts text on the clipboard. False where the system has none to reach, as on a server."""
    import pyperclip

    try:
        pyperclip.copy(text)
    except (pyperclip.PyperclipException, OSError):
        return False
    return True


def pasted_text() -> str | None:
    """The text on the clipboard. None where the system has none to reach."""
    import pyperclip

    try:
        return str(pyperclip.paste())
    except (pyperclip.PyperclipException, OSError):
        return None
