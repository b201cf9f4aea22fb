"""Reading the episodes of a broken file that come before its problems."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

import tomli

from molehill.errors import Problem
from molehill.season.entries import KINDS
from molehill.season.limits import LAST_EPISODE
from molehill.season.names import bare, holds_word
from molehill.season.reading import Raw, episode_of, kind_of, roster_of
from molehill.season.roster import Roster
from molehill.store.text.document import LOG_HEADER, cut_into_pieces
from molehill.text import printable

_EPISODE = re.compile(r"""\bepisode["' \t=:]*(\d{1,9})""")
_KIND = re.compile(r"""\bkind["' \t=:]*([\w-]+)""")
_BEFORE_A_HEADING = re.compile(rf"(?m)^(?={LOG_HEADER}|[ \t]*\[[ \t]*(?:sets|priors|trust)[ \t]*\])")


class _Piece(NamedTuple):
    """An entry with its `episode`, or another part of the text. `raw` is None if it is no readable entry."""

    text: str
    is_entry: bool
    raw: Raw | None
    episode: int


def with_episodes(problems: Iterable[Problem], text: str) -> list[Problem]:
    """`problems`, each with the episode among whose lines it lies."""
    pieces = _pieces_of(text)
    first_lines = list(accumulate((piece.text.count("\n") for piece in pieces[:-1]), initial=1))

    def episode_at(problem: Problem) -> int:
        if problem.episode is not None or (problem.where and not problem.is_in_entry) or not problem.line:
            return problem.episode or 0
        piece = pieces[at := bisect_right(first_lines, problem.line) - 1]
        if piece.is_entry:
            return piece.episode
        # A slip in an inline log stops the whole file, but what it quotes must not spoil.
        so_far = piece.text.split("\n")[: problem.line - first_lines[at] + 1]
        episodes = _EPISODE.findall("\n".join(row.partition("#")[0] for row in so_far))
        return int(episodes[-1]) if episodes else 0

    return [problem._replace(hidden_before=episode_at(problem)) for problem in problems]


def first_unwatched_line(text: str, watched: Sequence[Raw], since: int) -> int | None:
    """The line of the first entry from episode `since` on that may be an event, and was not `watched`."""
    pieces, line = _pieces_of(text), 1
    for piece in pieces:
        if piece.is_entry and piece.episode >= since and piece.raw not in watched:
            kind = KINDS.get(kind_of(piece.raw or {"kind": "".join(_KIND.findall(piece.text))}))
            if not kind or kind.role == "rule":
                return line
        line += piece.text.count("\n")
    # The entries of an inline log cannot be told apart.
    return None if any(piece.is_entry for piece in pieces) else 1


def unreadable_as_comments(text: str, episode: int) -> str:
    """`text` with the unreadable entries after `episode` emptied into comments, on the same lines."""

    def emptied(written: str) -> str:
        heading, *rows = written.split("\n")
        comments = (row and f"# {printable(row.rstrip())}" + "\r" * row.endswith("\r") for row in rows)
        return "\n".join(["[[log]]" + "\r" * heading.endswith("\r"), *comments])

    return "".join(
        emptied(piece.text) if piece.episode > episode and piece.raw is None else piece.text
        for piece in _pieces_of(text)
    )


def with_placeholders(data: Raw, text: str, episode: int) -> Raw:
    """`data` with an entry that does nothing for each one after `episode`, so that all keep their numbers."""
    if not isinstance(log := data.get("log"), list):
        return data
    entries = [piece for piece in _pieces_of(text) if piece.is_entry]
    if len(entries) != len(log):
        entries = [_Piece(str(raw), True, raw, episode_of(raw) or 0) for raw in log]
    early = roster_of(data | {"log": [piece.raw for piece in entries if piece.episode <= episode]})
    newcomers = _newcomers(data, early, [piece for piece in entries if piece.episode > episode])
    placeholders = []
    for raw, piece in zip(log, entries, strict=True):
        if piece.episode > episode:
            rest = {"kind": "join", "who": newcomers} if newcomers else {"kind": "note", "note": "…"}
            raw, newcomers = {"episode": min(piece.episode, LAST_EPISODE), "off": True, **rest}, []
        placeholders.append(raw)
    return data | {"log": placeholders}


def _newcomers(data: Raw, early: Roster, later: list[_Piece]) -> list[str]:
    """Those who may join in a `later` entry, even a broken one, and whom earlier entries or sets name."""
    kinds = ((KINDS.get(kind_of(piece.raw)), piece.text) for piece in later)
    maybe_joins = bare(" ".join(text for kind, text in kinds if not kind or kind.brings_newcomers))
    members = (
        member
        for name, members in early.sets.items()
        for member in members
        if holds_word(maybe_joins, name) or holds_word(maybe_joins, member)
    )
    known = {bare(name) for name in (*early.names, *early.sets)}
    newcomers = Roster([*roster_of(data).names, *members]).names
    return [name for name in newcomers if bare(name) not in known and name.isprintable()]


def _pieces_of(text: str) -> list[_Piece]:
    """A text, valid or not, in pieces. An entry that gives no episode is in that of the entry above."""
    pieces, episode = [], 0
    for whole in cut_into_pieces(text):
        # A broken entry may run on into the next, or have a table of the top under it.
        for part in [whole] if (raw := _entry_in(whole)) else _BEFORE_A_HEADING.split(whole):
            own = None
            if is_entry := bool(re.match(LOG_HEADER, part)):
                own = raw or _entry_in(part)
                said = episode_of(own) if own else None
                episode = min(map(int, _EPISODE.findall(part)), default=episode) if said is None else said
            pieces.append(_Piece(part, is_entry, own, episode if is_entry else 0))
    return pieces


def _entry_in(text: str) -> Raw | None:
    try:
        # Bytes that were not UTF-8 cannot be encoded.
        raw: Raw = tomli.loads(text.encode().decode())["log"][0]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return raw
