"""Reading a command line in the viewer's language, and the options that several commands share."""

import argparse
import glob
import os
from collections.abc import Iterable
from pathlib import Path

from molehill.errors import MolehillError
from molehill.language import LANGUAGES, N_, tr, trn

# For the catalogue: what argparse says to a user of these commands, as one Python or another spells it.
ARGPARSE_WORDS = (
    N_("usage: "),
    N_("positional arguments"),
    N_("options"),
    N_("show this help message and exit"),
    N_("%(prog)s: error: %(message)s\n"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
    N_("expected one argument"),
    N_("expected at least one argument"),
    trn("expected %s argument", "expected %s arguments", 2),
    N_("ignored explicit argument %r"),
    N_("not allowed with argument %s"),
    N_("ambiguous option: %(option)s could match %(matches)s"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("invalid choice: %(value)r, maybe you meant %(closest)r? (choose from %(choices)s)"),
)


def new_parser(name: str, description: str, examples: str) -> argparse.ArgumentParser:
    """A parser with --lang. Build and use it within `lent_to_gettext`, which translates its own words."""
    parser = argparse.ArgumentParser(
        prog=name,
        description=description,
        epilog="\n".join([tr("examples:"), examples]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--lang", type=str.lower, choices=list(LANGUAGES), help=tr("English or Dutch"))
    return parser


def add_file(parser: argparse.ArgumentParser, help: str | None = None) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=help)


def add_files(parser: argparse.ArgumentParser, help: str | None = None) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help=help)


def add_friends(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("friends", type=Path, nargs="*", metavar="FRIEND", help=tr("a friend's season file"))


def add_episode(parser: argparse.ArgumentParser, help: str) -> None:
    parser.add_argument("--episode", type=whole_number, metavar="N", help=help)


def add_flag(parser: argparse.ArgumentParser, option: str, help: str) -> None:
    parser.add_argument(option, action="store_true", help=help)


def add_options(
    parser: argparse.ArgumentParser, *, json: bool = True, ascii: bool = True, face_value: bool = False
) -> None:
    """Adds --episode, and those of the other common options that the command has."""
    add_episode(parser, tr("hide all that is later"))
    if face_value:
        add_flag(parser, "--face-value", tr("take your numbers as they were typed"))
    if ascii:
        add_flag(parser, "--ascii", tr("write 7-bit text"))
    if json:
        add_flag(parser, "--json", tr("write JSON, with chances from 0 to 1"))


def add_sheet_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tab", metavar="NAME", help=tr("in a workbook: read this tab"))
    parser.add_argument("--encoding", metavar="NAME", help=tr("of an old CSV file: cp1250, cp850, macroman…"))


def whole_number(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(tr("{text!r} is not a whole number from 0 up", text=text))
    return int(text)


def asked_language(words: list[str]) -> str | None:
    """The value of --lang, which is needed before the parser can be given its words."""
    for word, following in zip(words, [*words[1:], ""], strict=False):
        option, _, value = word.partition("=")
        if option == "--lang" and (code := (value or following).lower()) in LANGUAGES:
            return code
    return None


def expand_paths(arguments: argparse.Namespace) -> None:
    """Expands ~ and wildcards in every argument of type Path."""
    for name, value in vars(arguments).items():
        if isinstance(value, list) and all(isinstance(each, Path) for each in value):
            setattr(arguments, name, expand_wildcards(value))
        elif isinstance(value, Path):
            matches = expand_wildcards([value])
            if len(matches) > 1:
                cause = tr("{pattern}: {count} files match this.", pattern=value, count=len(matches))
                raise MolehillError(cause, tr("Name one of them."))
            setattr(arguments, name, matches[0])


def expand_wildcards(paths: Iterable[Path]) -> list[Path]:
    """The files that these patterns match. One that matches nothing stays, to be reported as missing."""
    return [Path(match) for path in paths for match in _matches(str(path))]


def _matches(pattern: str) -> list[str]:
    if os.path.lexists(pattern):
        return [pattern]
    pattern = os.path.expanduser(pattern)  # noqa: PTH111
    # As on Windows, only * and ? are wildcards: brackets are common in names.
    return sorted(glob.glob(pattern.replace("[", "[[]"))) or [pattern]  # noqa: PTH207
