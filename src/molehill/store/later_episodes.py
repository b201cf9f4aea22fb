"""Telling the episodes of a broken file apart, so that those before the problem can still be read."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

import tomli

from molehill.errors import Problem
from molehill.season.entries import KINDS
from molehill.season.fields import read_episode
from molehill.season.limits import LAST_EPISODE
from molehill.season.names import Roster, bare, holds_word
from molehill.season.reading import Raw, episode_of, roster_of
from molehill.text import printable

# These read text that is not valid TOML, so they also take what was probably meant.
_ENTRY_HEADING = re.compile(r"""\s*(?:\[+\s*["']?log["']?|\[\[\s*\w+)\s*\]*\s*(?:#.*)?""", re.IGNORECASE)
_OTHER_HEADING = re.compile(r"\s*\[\s*\w+\s*\]\s*(?:#.*)?")
_EPISODE = r"""["']?ep[isode]{3,6}["']?\s*[=:]?\s*["'“]?(\d{1,9})"""
_EPISODE_LINE = re.compile(rf"\s*{_EPISODE}", re.IGNORECASE)
_INLINE_ENTRY = re.compile(rf"\s*\{{(?:.*?,)??\s*{_EPISODE}", re.IGNORECASE)

_OTHER_KIND = re.compile(
    rf"""kind\W+(?:{"|".join(kind for kind, model in KINDS.items() if not model.brings_newcomers)})\b""",
    re.IGNORECASE,
)


class _EntryLines(NamedTuple):
    """Lines count from 0, and `end` is the first that is not the entry's."""

    start: int
    end: int
    episode: int


def _entries_in(lines: list[str]) -> list[_EntryLines]:
    """An entry that does not say its episode is taken to be in that of the entry above."""
    headings = [
        at
        for at, line in enumerate(lines)
        if _ENTRY_HEADING.fullmatch(line) or _OTHER_HEADING.fullmatch(line)
    ]
    top = lines[: headings[0]] if headings else lines
    entries = [
        _EntryLines(at, at + 1, int(found[1]))
        for at, line in enumerate(top)
        if (found := _INLINE_ENTRY.match(line))
    ]
    for start, end in zip(headings, [*headings[1:], len(lines)], strict=False):
        if _ENTRY_HEADING.fullmatch(lines[start]):
            said = (int(found[1]) for found in map(_EPISODE_LINE.match, lines[start:end]) if found)
            entries.append(_EntryLines(start, end, min(said, default=entries[-1].episode if entries else 0)))
    return entries


def with_episodes(problems: Iterable[Problem], text: str) -> list[Problem]:
    """`problems`, each with the episode among whose lines it lies."""
    entries = _entries_in(text.split("\n"))
    placed = []
    for problem in problems:
        line = (problem.line or 0) - 1
        at = bisect_right(entries, line, key=lambda entry: entry.start) - 1
        in_lines = entries[at].episode if at >= 0 and line < entries[at].end else 0
        placed.append(
            problem._replace(hidden_before=in_lines if problem.episode is None else problem.episode)
        )
    return placed


def unreadable_as_comments(text: str, episode: int) -> str:
    """`text` with the unreadable entries after `episode` made comments, on the same lines."""
    lines = text.split("\n")
    for start, end, own_episode in _entries_in(lines):
        is_inline = lines[start].lstrip().startswith("{")
        written = "\n".join([*lines[start:end], ""])
        if own_episode > episode and not _is_readable(f"log = [\n{written}]" if is_inline else written):
            setting = f"episode = {min(own_episode, LAST_EPISODE)} "
            starts = [f"{{ {setting}}}, "] if is_inline else ["[[log]] ", setting]
            if len(starts) > end - start:
                starts = []
            for at in range(start, end):
                lines[at] = f"{starts.pop(0) if starts else ''}# {printable(lines[at])}"
    return "\n".join(lines)


def _is_readable(written: str) -> bool:
    try:
        return read_episode(tomli.loads(written)["log"][0]["episode"]) >= 0
    except (ValueError, LookupError, RecursionError):
        return False


def with_stand_ins(data: Raw, text: str, episode: int) -> Raw:
    """`data` with an entry that does nothing for each one after `episode`, so that all keep their numbers."""
    if not isinstance(log := data.get("log"), list):
        return data
    newcomers, stand_ins = _later_newcomers(data, text, episode), []
    for raw in log:
        if (own_episode := episode_of(raw) or 0) > episode:
            rest = {"kind": "join", "who": newcomers} if newcomers else {"kind": "note", "note": "…"}
            raw, newcomers = {"episode": own_episode, "off": True, **rest}, []
        stand_ins.append(raw)
    return data | {"log": stand_ins}


def _later_newcomers(data: Raw, text: str, episode: int) -> list[str]:
    """Those whom an earlier entry or a set may name. The entry in which they join may be the broken one."""
    early = roster_of(data | {"log": [raw for raw in data["log"] if (episode_of(raw) or 0) <= episode]})
    lines = text.split("\n")
    later = ("\n".join(lines[start:end]) for start, end, own in _entries_in(lines) if own > episode)
    maybe_joins = bare(" ".join(written for written in later if not _OTHER_KIND.search(written)))
    members = (
        member
        for name, members in early.sets.items()
        for member in members
        if holds_word(maybe_joins, name) or holds_word(maybe_joins, member)
    )
    known = {bare(name) for name in (*early.names, *early.sets)}
    newcomers = Roster([*roster_of(data).names, *members]).names
    return [name for name in newcomers if bare(name) not in known and name.isprintable()]
