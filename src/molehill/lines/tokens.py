"""Cutting a line into names, numbers and words of the vocabulary."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from molehill.lines.vocabulary import MEANINGS
from molehill.season.names import bare
from molehill.season.roster import Reference, Roster
from molehill.season.typed import NUMBER

_PIECE = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*|\S")
_AMOUNT = r"[-−+]?(?:[€$£] ?)?(?:\d+(?:[.,]\d+)? ?k\b|{number}(?:,-+)?)(?:[€$£]| [€$£](?! ?\d))?"
_LITERAL = re.compile(
    r'(?i)(?P<tag>#[^\W\d][\w-]*)|(?P<quoted>["“][^"“”]+["”])'
    r"|(?P<ratio>[x×] ?\d+(?:[.,/:]\d+)?(?!\w)|\d+(?:[.,]\d+)?(?:[x×]| keer| times)(?!\w))"
    rf"|(?P<number>{_AMOUNT.format(number=NUMBER)})"
)
_LONGEST_PHRASE = max(len(_PIECE.findall(spelling)) for spelling in MEANINGS)
FILLERS = ("article", "filler", "on")
# A filler that is also the start of a name is that name where a line opens, and before these.
_NAME_BEFORE = {
    "article": lambda kind: kind not in ("joker", "exemption", "word", "mole"),
    "filler": lambda kind: kind in ("name", "and", "or", "comma", "colon", ""),
    "on": lambda kind: kind in ("and", "or", "comma", "colon", ""),
}
_MOST_READINGS = 24


class Token(NamedTuple):
    """A word, a name or a number, with where it stands in the line.

    `kind` is a meaning in the vocabulary, or name, set, number, ratio, tag, quoted or else word. `otherwise`
    is the kind to try if the line makes no sense with that one.
    """

    kind: str
    text: str
    start: int
    end: int
    otherwise: str = ""

    def swapped(self) -> "Token":
        """The token, taken as its other kind."""
        return self._replace(kind=self.otherwise, otherwise=self.kind)


def tokens_of(text: str, roster: Roster, likely: Sequence[str] = ()) -> list[Token]:
    """The tokens of a line.

    The longest reading wins. A whole name beats a word or a number, which beats the start of a name.
    """
    pieces = [found.span() for found in _PIECE.finditer(text)]
    tokens: list[Token] = []
    for at, (start, _) in enumerate(pieces):
        if not tokens or start >= tokens[-1].end:
            ends = (pieces[later][1] for later in range(at, len(pieces)))
            tokens.append(_token_at(text, start, ends, roster, likely))
    following = ""
    for at, token in reversed(list(enumerate(tokens))):
        if token.otherwise and token.kind in FILLERS and (at == 0 or _NAME_BEFORE[token.kind](following)):
            token = tokens[at] = token.swapped()
        following = following if token.kind in FILLERS else token.kind
    return tokens


def readings_of(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """The tokens without fillers: first as they are, and then with one or two of them taken otherwise."""
    doubtful = [at for at, token in enumerate(tokens) if token.otherwise]
    swaps = (swap for count in range(3) for swap in combinations(doubtful, count))
    for swap in islice(swaps, _MOST_READINGS):
        taken = (token.swapped() if at in swap else token for at, token in enumerate(tokens))
        yield [token for token in taken if token.kind not in FILLERS]


def _token_at(text: str, start: int, ends: Iterator[int], roster: Roster, likely: Sequence[str]) -> Token:
    """The best token from `start` to one of the `ends` of the pieces that follow."""
    # Each reading with where it ends and how it ranks.
    readings: list[tuple[int, int, str]] = []
    may_be_a_name = True
    for count, end in enumerate(ends):
        if count >= _LONGEST_PHRASE and not may_be_a_name:
            break
        typed = text[start:end]
        if meaning := MEANINGS.get(bare(typed), "" if count else "word"):
            readings.append((end, 2 * (meaning != "word"), meaning))
        if may_be_a_name := may_be_a_name and bool(matches := roster.starting(typed, likely, sets=True)):
            kind = "set" if isinstance(matches[0], Reference) else "name"
            if roster.is_whole(typed):
                readings.append((end, 3, kind))
            elif typed[-1].isalnum():
                readings.append((end, 1, kind))
    if found := _LITERAL.match(text, start):
        readings.append((found.end(), 2, str(found.lastgroup)))
    end, rank, kind = max(readings)
    if kind.isdecimal():
        return Token("number", kind, start, end)
    # A number is never the start of a name, or "bo lost 40" would have a set "over 40" in it.
    others = (each for at, lower, each in readings if at == end and 0 < lower < rank and not each.isdecimal())
    otherwise = "" if kind == "number" else next(others, "")
    return Token(kind, text[start:end], start, end, otherwise)
