"""Telling the episodes of a broken file apart, so that those before the problem can still be read."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import tomli

from molehill.errors import Problem
from molehill.language import tr
from molehill.season.entries import KINDS
from molehill.season.fields import read_episode
from molehill.season.limits import LAST_EPISODE
from molehill.season.names import Roster, bare, holds_word
from molehill.season.reading import Raw, episode_of, roster_of
from molehill.season.settings import Settings
from molehill.text import printable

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

_OTHER_KIND = re.compile(
    rf"""kind\W+(?:{"|".join(kind for kind, model in KINDS.items() if not model.brings_newcomers)})\b""",
    re.IGNORECASE,
)


class _EntryLines(NamedTuple):
    """Lines count from 0, and `end` is the first that is not the entry's."""

    start: int
    end: int
    episode: int
    is_inline: bool = False


def _entries_in(lines: list[str]) -> list[_EntryLines]:
    """An entry that does not say its episode is taken to be in that of the entry above."""
    headings = [
        at
        for at, line in enumerate(lines)
        if _ENTRY_HEADING.fullmatch(line) or _OTHER_HEADING.fullmatch(line)
    ]
    entries: list[_EntryLines] = []
    spans = [(*span, True) for span in _inline_spans(lines[: headings[0]] if headings else lines)]
    blocks = zip(headings, [*headings[1:], len(lines)], strict=False)
    spans += [(start, end, False) for start, end in blocks if _ENTRY_HEADING.fullmatch(lines[start])]
    for start, end, is_inline in spans:
        says = _INLINE_EPISODE.match if is_inline else _EPISODE_LINE.match
        said = (int(found[1]) for found in map(says, lines[start:end]) if found)
        episode = min(said, default=entries[-1].episode if entries else 0)
        entries.append(_EntryLines(start, end, episode, is_inline))
    return entries


def _inline_spans(top: list[str]) -> list[tuple[int, int]]:
    """In `log = [...]` the brackets may be what is broken, so its entries are told apart by their indent."""
    opening = next((at for at, line in enumerate(top) if _INLINE_LOG.match(line)), len(top))
    starts: list[int] = []
    end, margin = opening + 1, None
    for at, line in enumerate(top[opening + 1 :], opening + 1):
        text = line.lstrip()
        indent = len(line) - len(text)
        if not text or text.startswith("#"):
            continue
        margin = indent if margin is None else margin
        closes_log = text[0] == "]" and "}" not in text and indent < max(margin, 1)
        if closes_log or (not indent and _TOP_KEY.match(text)):
            break
        opens = not starts or (not _PART.match(text) if text[0] == "{" else _has_ended(top[end - 1], text))
        if opens and (indent <= margin or (text[0] == "{" and _INLINE_EPISODE.match(text))):
            starts.append(at)
        end = at + 1
    return list(pairwise([*starts, end]))


def _has_ended(above: str, text: str) -> bool:
    return text[0] != "]" and bool(_ENTRY_END.search(above))


def with_episodes(problems: Iterable[Problem], text: str) -> list[Problem]:
    """`problems`, each with the episode among whose lines it lies."""
    entries, placed = _entries_in(lines := text.split("\n")), []
    for problem in _traced_back(list(problems), entries, lines):
        line = (problem.line or 0) - 1
        at = bisect_right(entries, line, key=lambda entry: entry.start) - 1
        in_lines = entries[at].episode if at >= 0 and line < entries[at].end else 0
        placed.append(
            problem._replace(hidden_before=in_lines if problem.episode is None else problem.episode)
        )
    return placed


def _traced_back(problems: list[Problem], entries: list[_EntryLines], lines: list[str]) -> list[Problem]:
    """What an inline entry leaves open is only noticed further down, in what may be a later episode."""
    slips = [(at, each.line - 1) for at, each in enumerate(problems) if each.line and not each.where]
    if slips and (culprit := next((e for e in entries if e.is_inline and not _is_readable(lines, e)), None)):
        at, line = next((slip for slip in slips if slip[1] >= culprit.start), (0, -1))
        if line >= culprit.end:
            cause = tr("this entry lacks a closing bracket or quote, or the comma after it.")
            problems[at] = Problem(cause, line=culprit.start + 1)
    return problems


def unreadable_as_comments(text: str, episode: int) -> str:
    """`text` with the unreadable entries after `episode` made comments, on the same lines."""
    lines = text.split("\n")
    for entry in _entries_in(lines):
        start, end, own_episode, is_inline = entry
        if own_episode > episode and not _is_readable(lines, entry):
            setting = f"episode = {min(own_episode, LAST_EPISODE)} "
            starts = [f"{{ {setting}}}, "] if is_inline else ["[[log]] ", setting]
            if len(starts) > end - start:
                starts = []
            for at in range(start, end):
                lines[at] = f"{starts.pop(0) if starts else ''}# {printable(lines[at])}"
    return "\n".join(lines)


def _is_readable(lines: list[str], entry: _EntryLines) -> bool:
    written = "\n".join([*lines[entry.start : entry.end], ""])
    if entry.is_inline:
        # Only the last may do without a comma, or close the list on its own line.
        following = "".join(lines[entry.end : entry.end + 1]).lstrip()
        endings = ["{}]"] if following.startswith("{") else ["]", ""]
        return any(_has_episode(f"log = [\n{written}{ending}") for ending in endings)
    return _has_episode(written)


def _has_episode(written: str) -> bool:
    try:
        return read_episode(tomli.loads(written)["log"][0]["episode"]) >= 0
    except (ValueError, LookupError, TypeError, RecursionError):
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
    later = ("\n".join(lines[start:end]) for start, end, own, _ in _entries_in(lines) if own > episode)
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
