"""Starting the app from the shell."""

import argparse
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from molehill.cli.arguments import add_episode, add_flag
from molehill.errors import MolehillError
from molehill.language import tr
from molehill.season.names import nearest


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, nargs="?", metavar="FILE", help=tr("the season to open"))
    add_episode(parser, tr("open at this episode"))
    add_flag(parser, "--ascii", tr("draw without braille or box characters"))


def run(arguments: argparse.Namespace) -> int:
    """Opens the app, or says what is wrong with the file if there is no terminal."""
    from molehill.store.loading import load_snapshot, read_bytes
    from molehill.store.saving.versions import Versions

    path: Path | None = arguments.file
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        if path:
            load_snapshot(path, arguments.episode)
        raise MolehillError(
            tr("The app needs a terminal."), tr("For a pipe or a script, see: molehill --help")
        )
    # A broken file opens, to be mended. A missing one does only if a kept version can bring it back.
    if path and not path.is_file() and not Versions(path).newest_first():
        read_bytes(path)
    # An empty NO_COLOR means colour, but Textual only asks whether it is there.
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)

    from molehill.tui.app import Molehill

    app = Molehill(path, episode=arguments.episode, ascii_only=arguments.ascii)
    app.run()
    return app.return_code or 0


def refuse_misspelt_command(file: Path | None, commands: Iterable[str]) -> None:
    """Raises MolehillError for a file that is not there and looks like the name of a command."""
    if file and not file.suffix and not file.exists() and (command := nearest(str(file), commands)):
        cause = tr("{path}: there is no such file or command.", path=file)
        raise MolehillError(cause, tr("Did you mean: molehill {command}?", command=command))
