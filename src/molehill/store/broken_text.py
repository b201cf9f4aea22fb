"""Telling the entries apart, each with its episode, in a text that may not be valid TOML."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

import tomli

from molehill.season.fields import read_episode
from molehill.season.settings import Settings
from molehill.store.toml.strings import COMMENT, STRING

# These read text that is not valid TOML, so they also take what was probably meant.
_ENTRY_HEADING = re.compile(r"""\s*(?:\[+\s*["']?log["']?|\[\[\s*\w+)\s*\]*\s*(?:#.*)?""", re.IGNORECASE)
_OTHER_HEADING = re.compile(r"\s*\[\s*\w+\s*\]\s*(?:#.*)?")
_EPISODE = r"""["']?ep[isode]{3,6}["']?[\s=:]*["'“]?(\d{1,9})"""
_EPISODE_LINE = re.compile(rf"\s*{_EPISODE}", re.IGNORECASE)
_INLINE_EPISODE = re.compile(rf"(?:.*?[{{,])??\s*{_EPISODE}", re.IGNORECASE)
_TOP_KEY = re.compile(rf"(?:{'|'.join(Settings.model_fields)})\b")
_ENTRY_END = re.compile(r"^\s*\}|^\s*\{.*\}")
# A group or a case, which is a table within an entry.
_PART = re.compile(r"\{(?!.*(?:episode|kind)).*\}")
_INLINE_LOG = re.compile(r"""\s*["']?log["']?\s*=\s*\[""")
_LOG_END = re.compile(r"\]\s*(?:#.*)?")
_ENTRY_START = r"\{[^{}]*?\b(?:episode|kind)\s*="
_INLINE_ENTRY = re.compile(rf"\s*{_ENTRY_START}")
_BEFORE_AN_ENTRY = re.compile(rf"([,\[}}]\s*)(?={_ENTRY_START})|{STRING}|{COMMENT}")


class EntryRows(NamedTuple):
    """Rows count from 0, and `end` is the first that is not the entry's.

    The "closing" one of an inline log has to hold its last bracket. One that is "astray" is written in one
    way where the log is written in the other.
    """

    start: int
    end: int
    episode: int
    form: Literal["block", "inline", "closing", "astray"]


class BrokenText:
    """`rows` are its lines, cut before each inline entry. `lines` has the line of each, from 1."""

    def __init__(self, text: str) -> None:
        self.rows = text.split("\n")
        self.lines = list(range(1, len(self.rows) + 1))
        if has_inline_log := any(map(_INLINE_LOG.match, self.rows)):
            cut = [(line, row) for line, whole in enumerate(self.rows, 1) for row in _cut(whole)]
            self.lines, self.rows = [line for line, _ in cut], [row for _, row in cut]
        self.entries = _entries_in(self.rows, has_inline_log)
        self.inline = [entry for entry in self.entries if entry.form in ("inline", "closing")]

    def written(self, entry: EntryRows) -> str:
        return "\n".join([*self.rows[entry.start : entry.end], ""])

    def is_readable(self, entry: EntryRows) -> bool:
        if entry.form in ("block", "astray"):
            return entry.form == "block" and _has_episode(self.written(entry))
        # Only the last may do without a comma.
        ending = "" if entry.form == "closing" else "]" if entry is self.inline[-1] else "{}]"
        return _has_episode(f"log = [\n{self.written(entry)}{ending}")


def _cut(line: str) -> list[str]:
    ends = [found.end() for found in _BEFORE_AN_ENTRY.finditer(line) if found[1]]
    return [line[start:end] for start, end in pairwise([0, *ends, len(line)])]


def _entries_in(rows: list[str], has_inline_log: bool) -> list[EntryRows]:
    """An entry that does not say its episode is taken to be in that of the entry above."""
    headings = [
        at for at, row in enumerate(rows) if _ENTRY_HEADING.fullmatch(row) or _OTHER_HEADING.fullmatch(row)
    ]
    inline, is_closed = _inline_spans(rows[: headings[0]] if headings else rows)
    found = [EntryRows(start, end, 0, "inline") for start, end in inline]
    if found and not is_closed:
        found[-1] = found[-1]._replace(form="closing")
    strays = {at for at in range(found[-1].end if found else 0, len(rows)) if _INLINE_ENTRY.match(rows[at])}
    for start, end in pairwise([*sorted({*headings, *strays}), len(rows)]):
        if start in strays:
            found.append(EntryRows(start, start + 1, 0, "astray"))
        elif _ENTRY_HEADING.fullmatch(rows[start]):
            found.append(EntryRows(start, end, 0, "astray" if has_inline_log else "block"))
    entries: list[EntryRows] = []
    for entry in found:
        says = _EPISODE_LINE.match if _ENTRY_HEADING.fullmatch(rows[entry.start]) else _INLINE_EPISODE.match
        said = (int(each[1]) for each in map(says, rows[entry.start : entry.end]) if each)
        entries.append(entry._replace(episode=min(said, default=entries[-1].episode if entries else 0)))
    return entries


def _inline_spans(top: list[str]) -> tuple[list[tuple[int, int]], bool]:
    """In `log = [...]` the brackets may be what is broken, so its entries are told apart by their indent.

    Also gives whether the closing bracket follows on a line of its own.
    """
    opening = next((at for at, line in enumerate(top) if _INLINE_LOG.match(line)), len(top))
    starts: list[int] = []
    end, margin, closes_log = opening + 1, None, False
    for at, line in enumerate(top[opening + 1 :], opening + 1):
        text = line.lstrip()
        indent = len(line) - len(text)
        if not text or text.startswith("#"):
            continue
        margin = indent if margin is None else margin
        closes_log = bool(_LOG_END.fullmatch(text)) and indent < max(margin, 1)
        if closes_log or (not indent and _TOP_KEY.match(text)):
            break
        opens = not starts or (not _PART.match(text) if text[0] == "{" else _has_ended(top[end - 1], text))
        if opens and (indent <= margin or (text[0] == "{" and _INLINE_EPISODE.match(text))):
            starts.append(at)
        end = at + 1
    return list(pairwise([*starts, end])), closes_log


def _has_ended(above: str, text: str) -> bool:
    return text[0] != "]" and bool(_ENTRY_END.search(above))


def _has_episode(written: str) -> bool:
    try:
        # Bytes that were not UTF-8 cannot be encoded.
        return read_episode(tomli.loads(written.encode().decode())["log"][0]["episode"]) >= 0
    except (ValueError, LookupError, TypeError, RecursionError):
        return False
