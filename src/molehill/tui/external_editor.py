"""Handing the terminal to the user's editor."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from textual.app import App, SuspendNotSupported

from molehill.errors import MolehillError
from molehill.language import tr
from molehill.system.disk import reason_of

_TAKE_A_LINE = ("vi", "vim", "nvim", "nano", "emacs", "emacsclient", "micro", "kak")


def edit(app: App[None], path: Path, line: int | None) -> None:
    """Opens a file in the editor, and waits for it. Raises MolehillError if there is none, or it fails."""
    setting = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    if not setting:
        hint = tr("Set $EDITOR, or open {path} yourself: Molehill follows along.", path=path)
        raise MolehillError(tr("No editor is set."), hint)
    program, *options = command_of(setting)
    if line and Path(program).stem.lower() in _TAKE_A_LINE:
        options.append(f"+{line}")
    try:
        with app.suspend():
            failure = _run([program, *options, str(path.absolute())])
    except SuspendNotSupported:
        failure = tr("The editor {editor} cannot be started from this terminal.", editor=Path(program).name)
    if failure:
        raise MolehillError(failure)


def command_of(setting: str) -> list[str]:
    """The editor's full path, and its options. Raises MolehillError."""
    # A path is often written without quotes, whatever spaces, backslashes or apostrophes it has.
    for space in reversed(list(re.finditer(r"\s+|$", setting))):
        if program := _found(setting[: space.start()]):
            return [program, *_words(setting[space.end() :])]
    name, *options = _words(setting)
    if not (program := _found(name)):
        cause = tr("The editor {editor} was not found.", editor=name)
        raise MolehillError(cause, tr("Check $VISUAL and $EDITOR."))
    return [program, *options]


def _found(name: str) -> str | None:
    return shutil.which(os.path.expanduser(os.path.expandvars(name)))  # noqa: PTH111


def _words(text: str) -> list[str]:
    """Splits as a shell does, except that a backslash in a Windows path is no escape."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if os.name == "nt" or re.search(r"\\\w", text):
        words.escape = ""
    try:
        return list(words)
    except ValueError:
        raise MolehillError(tr("The editor's command lacks a closing quote: {text}", text=text)) from None


def _run(command: list[str]) -> str | None:
    """Runs the editor, and says what went wrong, if anything. An error in `suspend` would hang the app."""
    editor = Path(command[0]).name
    try:
        status = subprocess.run(command, check=False).returncode
    except OSError as error:
        return tr("The editor {editor} could not start: {reason}.", editor=editor, reason=reason_of(error))
    except KeyboardInterrupt:
        return tr("The editor {editor} was interrupted.", editor=editor)
    if status:
        return tr("The editor {editor} stopped with status {status}.", editor=editor, status=status)
    return None
