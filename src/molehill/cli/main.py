"""The `molehill` command. It loads only the subcommand that was asked for, to start quickly."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from molehill import __version__, language
from molehill.cli.arguments import asked_language, expand_paths, new_parser
from molehill.cli.output import print_error
from molehill.errors import MolehillError
from molehill.language import N_, tr
from molehill.system.disk import reason_of
from molehill.system.preferences import preferred_language

# Each is a module in `commands`.
COMMANDS = {
    "new": N_("Start a season."),
    "log": N_("Add what you saw, a line for each thing."),
    "odds": N_("Show who the mole probably is."),
    "chart": N_("Draw one of the app's charts."),
    "why": N_("Show what puts a candidate where they are."),
    "notebook": N_("Show a candidate's page, or who suspects whom."),
    "recap": N_("Tell what an episode changed, and what to watch for next."),
    "check": N_("List a file's problems, and beliefs that contradict each other."),
    "compare": N_("Put your chances beside those of polls and friends."),
    "points": N_("Show the standings of the points game, and what to stake."),
    "export": N_("Write the chances for a group chat, a forum or a spreadsheet."),
    "import": N_("Start a season from a fan's spreadsheet."),
    "review": N_("Score finished seasons."),
    "learn": N_("Estimate how far to trust each of your tags."),
    "backtest": N_("Test the forecast on seasons that it was not fitted on."),
    "rates": N_("Rank hit rates, with their uncertainty."),
    "schema": N_("Write the season file's JSON Schema, for editors."),
}
_MODULES = {"import": "import_sheet"}

_EXAMPLES = N_("""\
  molehill                              pick a season or an example, or start one
  molehill autumn.toml                  open a season
  molehill new autumn.toml Ann Bo Cy    start a season from the shell
  molehill odds autumn.toml             print the chances
  molehill odds --help                  more on any command
""")


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a command line and gives its exit status. An error becomes one message, never a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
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
        print_error(f"{error.filename or 'molehill'}: {reason_of(error)}")
        return 1
    return status


def _run(words: list[str]) -> int:
    language.use(asked_language(words) or preferred_language())
    # --lang may also come before the command.
    first = words[0] if words else ""
    at = 2 if first == "--lang" else 1 if first.startswith("--lang=") else 0
    with language.lent_to_gettext():
        if at < len(words) and words[at] in COMMANDS:
            command, arguments = _parse_command(words[at], words[:at] + words[at + 1 :])
        else:
            command, arguments = _parse_app(words)
    language.use("en" if getattr(arguments, "json", False) else arguments.lang or language.current())
    expand_paths(arguments)
    return int(command.run(arguments) or 0)


def _parse_command(name: str, words: list[str]) -> tuple[ModuleType, argparse.Namespace]:
    """Loads a subcommand's module, and reads its arguments."""
    command = import_module(f"molehill.cli.commands.{_MODULES.get(name, name)}")
    parser = new_parser(f"molehill {name}", tr(COMMANDS[name]), tr(command.EXAMPLES))
    command.configure(parser)
    # Left to itself, parse_intermixed_args cuts off as many letters as the English "usage: " has.
    parser.usage = parser.format_usage().removeprefix(tr("usage: ")).rstrip()
    return command, parser.parse_intermixed_args(words)


def _parse_app(words: list[str]) -> tuple[ModuleType, argparse.Namespace]:
    """Reads a command line without a subcommand, which starts the app."""
    listing = "\n".join(f"  {name:<10}{tr(summary)}" for name, summary in COMMANDS.items())
    purpose = tr("Log the evidence while you watch, and see who the mole probably is.")
    description = "\n".join([purpose, "", tr("commands:"), listing])
    parser = new_parser("molehill", description, tr(_EXAMPLES))
    parser.usage = "molehill [FILE] [--episode N] [--ascii] [--lang {en,nl}]\n"
    parser.usage += " " * len(tr("usage: ")) + "molehill COMMAND ..."
    parser.add_argument(
        "--version", action="version", version=f"molehill {__version__}", help=tr("show the version and exit")
    )
    app = import_module("molehill.cli.app")
    app.configure(parser)
    arguments, unknown = parser.parse_known_args(words)
    app.refuse_misspelt_command(arguments.file, COMMANDS)
    if unknown:
        parser.error(tr("unrecognized arguments: %s") % " ".join(unknown))
    return app, arguments
