"""Handing the terminal to the user's editor."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

from textual.app import App, SuspendNotSupported

from molehill.errors import MolehillError

_TAKE_A_LINE = ("vi", "vim", "nvim", "nano", "emacs", "emacsclient", "micro", "kak")


def edit(app: App[None], path: Path, line: int | None) -> None:
    """Raises MolehillError if there is no editor, or it fails."""
    setting = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    if not setting:
        raise MolehillError(
            f"No editor is set. Set $EDITOR, or open {path} yourself: Molehill follows along."
        )
    try:
        program, *options = (word.strip('"') for word in shlex.split(setting, posix=os.name != "nt"))
    except ValueError:
        raise MolehillError(f"The editor's command lacks a closing quote: {setting}") from None
    if not (found := shutil.which(os.path.expanduser(program))):  # noqa: PTH111
        raise MolehillError(f"The editor {program} was not found. Check $VISUAL and $EDITOR.")
    if line and Path(program).stem in _TAKE_A_LINE:
        options.append(f"+{line}")
    try:
        with app.suspend():
            failure = _run([str(found), *options, str(path.absolute())])
    except SuspendNotSupported:
        failure = "cannot be started from this terminal"
    if failure:
        raise MolehillError(f"The editor {program} {failure}.")


def _run(command: list[str]) -> str | None:
    """Raises nothing, since an error inside `suspend` would leave the app hanging."""
    try:
        status = subprocess.run(command, check=False).returncode
    except OSError as error:
        return f"could not start: {error.strerror}"
    except KeyboardInterrupt:
        return "was interrupted"
    return f"stopped with status {status}" if status else None
