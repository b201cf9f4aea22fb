"""Errors in the TOML syntax of a season, each with its line and what to write.

Each is mended in a copy of the text, so that the check can go on and report everything at once.
"""

import re
from collections.abc import Callable

import tomli

from molehill.errors import Problem
from molehill.language import N_, listed, tr
from molehill.season.lists import split_cast
from molehill.season.places import list_keys
from molehill.store.text.document import cut_into_pieces
from molehill.store.toml.nodes import COMMENT, STRING, STRING_OR_COMMENT
from molehill.store.toml.writing import value_text

_MOST_SLIPS = 100
_LONGEST_LINE_TO_MEND = 2000
_CHARACTERS_TO_PARSE = 1_000_000
_NOT_QUITE_LOG = re.compile(r"[ \t]*(?:\[ *log *\]\]?|\[\[ *log *\])[ \t]*(?:#.*)?\r?", re.IGNORECASE)

_Mend = Callable[[str], str]


def _outside_quotes(pattern: str, replacement: Callable[[str], str]) -> _Mend:
    """A mend that replaces a pattern wherever it is not in a string or a comment."""

    def mend(line: str) -> str:
        return re.sub(
            f"({pattern})|{STRING}|{COMMENT}",
            lambda found: replacement(found[1]) if found[1] else found[0],
            line,
        )

    return mend


def _quote(text: str) -> str:
    return f'"{text}"'


def _quote_whole_value(line: str) -> str:
    if not (found := re.fullmatch(r"""([^=]+=\s*)(".*"|[^\s\[{].*?)(\s+#.*|\s*)""", line)):
        return line
    if "{" in found[1] or found[2].endswith((",", "}")):
        # In an inline table, the rest of the line is more than this value.
        return line
    text = found[2].strip("\"'")
    if "," in text and found[1].strip("= \t") in list_keys():
        return found[1] + value_text([name.strip(" \"'") for name in split_cast(text)]) + found[3]
    return found[1] + value_text(text) + found[3]


def _true_or_false(line: str) -> str:
    def flag(found: re.Match[str]) -> str:
        return found[1] + ("true" if found[2].lower() in ("true", "yes") else "false")

    return re.sub(r"(?i)^(\s*(?:off|settles)\s*=\s*)(true|false|yes|no)\b", flag, line)


def _without_thousands(line: str) -> str:
    return re.sub(
        r"^(\s*amount\s*=\s*)([-+\d, .]*\d)",
        lambda found: found[1] + re.sub(r"[,. ](?=\d{3}\b)", "", found[2]),
        line,
    )


_BARE_WORDS = r"(?<![\w-])(?!(?:true|false)\b)[^\W\d][\w' -]*(?<=\w)"
# Each is a cause, and what puts it right in a line. They are tried in this order.
_MENDS: list[tuple[str, _Mend]] = [
    (N_("curly quotes do not work here"), lambda line: re.sub("[“”„]|(?<!\\w)[‘’]|[‘’](?!\\w)", '"', line)),
    (
        N_("there is an invisible special space"),
        _outside_quotes(r"[\xa0\u2000-\u200b\u202f\ufeff]", lambda _: " "),
    ),
    (N_("a key is followed by ="), lambda line: re.sub(r"^(\s*\w+)\s*:\s*", r"\1 = ", line)),
    (N_("this takes true or false, in lower case"), _true_or_false),
    (N_("an amount has no separators"), _without_thousands),
    (N_("a name in a table is followed by ="), _outside_quotes(r"(?<=[^\d\s]) ?:(?=.*\})", lambda _: " =")),
    (N_("a percentage needs quotes"), _outside_quotes(r"\d+(?:[.,]\d+)? ?%", _quote)),
    (N_("a number with a comma needs quotes, or a point"), _outside_quotes(r"\d+,\d+", _quote)),
    (N_("a fraction needs quotes"), _outside_quotes(r"\d+ ?[/:] ?\d+", _quote)),
    (N_("a number starts with a digit"), _outside_quotes(r"(?<![\w.])\.\d+", lambda text: f"0{text}")),
    (N_("a number has no leading zero"), _outside_quotes(r"(?<![\w.,])0+(?=\d)", lambda _: "")),
    (
        N_("a name with accents or spaces needs quotes"),
        _outside_quotes(
            rf"{_BARE_WORDS}(?=\s*=)", lambda key: key if re.fullmatch("[A-Za-z0-9_-]+", key) else _quote(key)
        ),
    ),
    (
        N_("several names go in brackets"),
        lambda line: re.sub(r'=\s*("[^"]*"(?:\s*,\s*"[^"]*")+)', r"= [\1]", line),
    ),
    (N_("text and names need a straight quote at each end"), _quote_whole_value),
    (N_("names need quotes"), _outside_quotes(rf"{_BARE_WORDS}(?=\s*(?:[,\]}}]|$))", _quote)),
    (N_("a comma is missing"), lambda line: re.sub(r'(\w")\s+("\w)', r"\1, \2", line)),
]

_UNCLOSED_LIST = N_("a list here or just above lacks a comma or its closing ]."), ""
_UNCLOSED_TABLE = N_("a table here or just above lacks a comma."), ""
# The start of tomli's message, and a cause and a hint.
_EXPLANATIONS = {
    "Cannot overwrite": (
        N_("this key is here twice."),
        N_("Remove one, or put [[log]] above the new entry."),
    ),
    "Duplicate inline": (N_("a name is in this table twice."), N_("Remove one.")),
    "Cannot declare": (N_("this table is here twice."), N_("Put its lines together under one heading.")),
    "Cannot mutate": (N_("this was already written on one line above."), N_("Use one way of writing it.")),
    "Unclosed array": _UNCLOSED_LIST,
    "Unclosed inline": _UNCLOSED_TABLE,
    "Unterminated": (N_("a text here or above lacks its closing quote."), ""),
    "Illegal character": (N_("a text lacks its closing quote, or holds a control character."), ""),
    "Exceeds the limit": (N_("a number here or below is too long."), ""),
}


def find_syntax_errors(text: str) -> tuple[str, list[Problem]]:
    """The text as it was probably meant, line for line, and its errors. An entry past mending is emptied."""
    problems: list[Problem] = []
    lines = text.split("\n")
    for number, line in enumerate(_outside_text(text)):
        if _NOT_QUITE_LOG.fullmatch(line):
            cause = tr("an entry starts with double brackets.")
            problems.append(Problem(cause, line=number + 1, hint=tr("Write {text}.", text="[[log]]")))
            lines[number] = "[[log]]"
    mended: list[str] = []
    first_line = 1
    for piece in cut_into_pieces("\n".join(lines)):
        if len(problems) >= _MOST_SLIPS:
            cause = tr("the check stops here, after {count} problems.", count=len(problems))
            problems.append(Problem(cause, line=first_line))
            break
        fixed, slips = _mend(piece, first_line)
        if fixed is None:
            fixed = ("[[log]]" if mended else "") + "\n" * piece.count("\n")
        mended.append(fixed)
        problems += slips
        first_line += piece.count("\n")
    whole = "".join(mended)
    return whole, problems or _mend(whole, 1)[1]


def _mend(piece: str, first_line: int) -> tuple[str | None, list[Problem]]:
    """One piece as valid TOML, or None if it is past mending, and its errors."""
    lines = piece.replace("\r\n", "\n").split("\n")
    slips: list[Problem] = []
    error = _first_error(lines)
    while error:
        number = error[0]
        causes: list[str] = []
        line, latest = lines[number], error
        is_quick = len(line) < _LONGEST_LINE_TO_MEND and len(piece) * (len(slips) + 1) < _CHARACTERS_TO_PARSE
        for cause, mend in _MENDS if is_quick else ():
            if (attempt := mend(line)) == line:
                continue
            after = _first_error([*lines[:number], attempt, *lines[number + 1 :]])
            if after is None or after[0] > number:
                reasons = listed([tr(each) for each in (*causes, cause)])
                # A line with several entries may have those of later episodes.
                hint = "" if attempt.count("episode") > 1 else tr("Write {line}", line=attempt.strip())
                slips.append(Problem(f"{reasons}.", line=first_line + number, hint=hint))
                lines[number], error = attempt, after
                break
            if after[1] > latest[1] + 1:
                # The parser got further along the line, so this was one of several slips in it.
                causes, line, latest = [*causes, cause], attempt, after
        else:
            cause, hint = _explain(lines, number, error[2])
            if cause == _UNCLOSED_TABLE[0] and (opened := _open_brace(lines)) <= number:
                number, cause = opened, N_("this table lacks its closing brace.")
            return None, [*slips, Problem(tr(cause), line=first_line + number, hint=hint and tr(hint))]
    return "\n".join(lines), slips


def _first_error(lines: list[str]) -> tuple[int, int, str] | None:
    """Where tomli stumbles, if it does: the line from 0, the column and its message."""
    try:
        tomli.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        if place := re.search(r"line (\d+), column (\d+)", str(error)):
            return int(place[1]) - 1, int(place[2]), str(error)
        return max((at for at, line in enumerate(lines) if line.strip()), default=0), 0, str(error)
    return None


def _explain(lines: list[str], number: int, error: str) -> tuple[str, str]:
    """A cause and a hint for an error that could not be mended, not yet translated."""
    if lines[number].startswith(("<<<<<<<", "=======", ">>>>>>>")):
        hint = N_("Keep the lines that you want, and remove the markers.")
        return N_("this is a marker left by a merge."), hint
    if lines[number].startswith("```"):
        return N_("this line was copied from a chat or a web page."), N_("Remove the lines with ```.")
    if "\r" in lines[number]:
        return N_("the lines end in a lone carriage return."), N_("Save the file with LF or CRLF line ends.")
    for start, words in _EXPLANATIONS.items():
        if error.startswith(start):
            return words
    above = STRING_OR_COMMENT.sub("", "\n".join(lines[: number + 1]))
    if above.count("{") > above.count("}"):
        return _UNCLOSED_TABLE
    if above.count("[") > above.count("]"):
        return _UNCLOSED_LIST
    hint = N_('Write key = value, with text in "quotes", or start a comment with #.')
    return N_("this line cannot be read."), hint


def _open_brace(lines: list[str]) -> int:
    """The line of the first { that is never closed. A table may run on, so the parser stumbles later."""
    opened: list[int] = []
    for number, line in enumerate(_outside_text("\n".join(lines))):
        for brace in re.findall("[{}]", line):
            if brace == "{":
                opened.append(number)
            elif opened:
                opened.pop()
    return opened[0] if opened else len(lines)


def _outside_text(text: str) -> list[str]:
    """The lines of a text, without its strings and comments."""
    return STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text).split("\n")
