"""Reading the episodes of a broken file that come before its problems."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import groupby

from molehill.errors import Problem
from molehill.language import tr
from molehill.season.entries import KINDS
from molehill.season.limits import LAST_EPISODE
from molehill.season.names import Roster, bare, holds_word
from molehill.season.reading import Raw, episode_of, roster_of
from molehill.store.broken_text import BrokenText, EntryRows
from molehill.text import printable

_OTHER_KIND = re.compile(
    rf"""kind\W+(?:{"|".join(kind for kind, model in KINDS.items() if not model.brings_newcomers)})\b""",
    re.IGNORECASE,
)


def with_episodes(problems: Iterable[Problem], text: str) -> list[Problem]:
    """`problems`, each with the episode among whose lines it lies."""
    broken = BrokenText(text)
    return [
        problem._replace(
            hidden_before=_episode_at(problem.line or 0, broken)
            if problem.episode is None
            else problem.episode
        )
        for problem in _traced_back(list(problems), broken)
    ]


def _episode_at(line: int, broken: BrokenText) -> int:
    first = bisect_left(broken.entries, line, key=lambda entry: broken.lines[entry.end - 1])
    last = bisect_right(broken.entries, line, key=lambda entry: broken.lines[entry.start])
    if len(entries := broken.entries[first:last]) > 1:
        entries = [entry for entry in entries if not broken.is_readable(entry)] or entries
    return min((entry.episode for entry in entries), default=0)


def _traced_back(problems: list[Problem], broken: BrokenText) -> list[Problem]:
    """What an inline entry leaves open is only noticed further down, in what may be a later episode."""
    slips = [(at, each.line) for at, each in enumerate(problems) if each.line and not each.where]
    if slips and (culprit := next((entry for entry in broken.inline if not broken.is_readable(entry)), None)):
        first, last = broken.lines[culprit.start], broken.lines[culprit.end - 1]
        at, line = next((slip for slip in slips if slip[1] >= first), (0, 0))
        if line > last:
            cause = tr("this entry lacks a closing bracket or quote, or the comma after it.")
            problems[at] = Problem(cause, line=first)
    return problems


def unreadable_as_comments(text: str, episode: int) -> str:
    """`text` with the unreadable entries after `episode` made comments, on the same lines."""
    broken = BrokenText(text)
    rows = [(row, "") for row in broken.rows]
    for entry in broken.entries:
        if entry.episode > episode and not broken.is_readable(entry):
            stand_in = _stand_in(entry)
            for at in range(entry.start, entry.end):
                rows[at] = (stand_in.pop(0) if stand_in else "", f"# {printable(broken.rows[at])}")
    lines = []
    for _, pairs in groupby(zip(broken.lines, rows, strict=True), key=lambda pair: pair[0]):
        code, comment = map("".join, zip(*(row for _, row in pairs), strict=True))
        lines.append(code.rstrip("\r") + comment if comment else code)
    return "\n".join(lines)


def _stand_in(entry: EntryRows) -> list[str]:
    """The rows of an entry that has only its episode, if there is room for them."""
    setting = f"episode = {min(entry.episode, LAST_EPISODE)} "
    rows = {
        "block": ["[[log]] ", setting],
        "inline": [f"{{ {setting}}}, "],
        "closing": [f"{{ {setting}}}] "],
        "astray": [],
    }[entry.form]
    return rows if len(rows) <= entry.end - entry.start else []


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
    broken = BrokenText(text)
    later = (broken.written(entry) for entry in broken.entries if entry.episode > episode)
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
