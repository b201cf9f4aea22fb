"""The `molehill` command. It loads only the subcommand that was asked for, to start quickly."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from molehill import __version__
from molehill.cli.output import print_error
from molehill.errors import MolehillError

# Each is a module here with `EXAMPLES`, `configure(parser)` and `run(arguments) -> exit status`.
COMMANDS = {
    "new": "start a season",
    "odds": "show who the mole probably is",
    "chart": "draw one of the app's charts",
    "check": "list a file's problems, and beliefs that contradict each other",
    "why": "show what puts a candidate where they are",
    "compare": "put your odds beside those of polls and friends",
    "points": "show the standings of the points game, and what to stake",
    "export": "write the odds for a group chat, a forum or a spreadsheet",
    "import": "start a season from a fan's spreadsheet",
    "review": "score finished seasons",
    "learn": "estimate how far to trust each of your tags",
    "backtest": "score the observed-fact models on seasons left out of their fit",
    "rates": "rank hit rates, with their uncertainty",
    "schema": "print the season file's JSON Schema, for editors",
}
_MODULES = {"import": "import_sheet"}

_EXAMPLES = """\
  molehill                              pick a season or an example, or start one
  molehill autumn.toml                  open a season
  molehill new autumn.toml Ann Bo Cy    start a season from the shell
  molehill odds autumn.toml             print the odds
  molehill odds --help                  more on any command
"""


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    # Start-up makes many objects and no garbage, so collecting only costs time. The app turns it on again.
    gc.disable()
    # pydantic would otherwise search every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        status = _run_command(words[0], words[1:]) if words and words[0] in COMMANDS else _run_app(words)
        sys.stdout.flush()
    except MolehillError as error:
        print_error(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python flushes once more on its way out, and would complain of the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        print_error(f"{error.filename or 'molehill'}: {error.strerror or error}")
        return 1
    finally:
        gc.enable()
    return status


def _parser(name: str, description: str, examples: str) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        prog=name,
        description=description,
        epilog=f"examples:\n{examples}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )


def _run_command(name: str, words: list[str]) -> int:
    command = import_module(f"molehill.cli.{_MODULES.get(name, name)}")
    summary = COMMANDS[name]
    parser = _parser(f"molehill {name}", f"{summary[0].upper()}{summary[1:]}.", command.EXAMPLES)
    command.configure(parser)
    return int(command.run(parser.parse_intermixed_args(words)))


def _run_app(words: list[str]) -> int:
    listing = "\n".join(f"  {name:<10}{summary}" for name, summary in COMMANDS.items())
    description = (
        f"Log the evidence while you watch, and see who the mole probably is.\n\ncommands:\n{listing}"
    )
    parser = _parser("molehill", description, _EXAMPLES)
    parser.usage = "molehill [FILE] [--episode N] [--ascii]\n       molehill COMMAND ..."
    parser.add_argument("--version", action="version", version=f"molehill {__version__}")
    app = import_module("molehill.cli.app")
    app.configure(parser)
    arguments, unknown = parser.parse_known_args(words)
    app.refuse_misspelt_command(arguments.file, COMMANDS)
    if unknown:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    return int(app.run(arguments))
