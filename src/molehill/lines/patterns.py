"""The shapes that a sentence can have, as regular expressions in which each letter is a token.

A pattern is written in kinds of token and the parts below. `who=people` keeps what matched under "who", and
what stands in [brackets] may be left out once the sentence's word has been chosen by its key.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from molehill.errors import BadValue
from molehill.language import tr
from molehill.lines.scene import Scene
from molehill.lines.tokens import Token
from molehill.lines.vocabulary import CURRENCIES, MEANINGS
from molehill.season.reading import Raw
from molehill.season.typed import chance, name_list
from molehill.season.values import read_whole

Built = TypeVar("Built")

_KINDS = sorted({*MEANINGS.values(), "name", "set", "number", "ratio", "tag", "quoted", "word"})
_LETTERS = {kind: chr(0x100 + at) for at, kind in enumerate(_KINDS)}
_PARTS = {
    "item": "(not? set | name | all | rest)",
    "people": "item ((comma | and)* except? item)*",
    "anyone": "item ((comma | and | or)* except? item)*",
    "options": "not? item ((comma | and | or)* except? not? item)*",
    "givers": "name (and name)*",
    "count": "(number | ratio)",
    "amount": "number (€ | $ | £)?",
    "prize": "count? (joker | exemption | exempt)",
    "prizes": "prize (and prize)*",
    "tally": "((rest? name | number | points | votes) (comma | and | stop | colon | equals)*)+",
    "text": ".+",
    "label": f"[^{_LETTERS['colon']}{_LETTERS['equals']}]+",
}


class Pattern(NamedTuple, Generic[Built]):
    """One shape of a sentence, and how to `build` what a match of it says.

    Once the viewer has chosen its `word`, what stands in the shape's brackets may be left out.
    """

    word: str
    shape: str
    build: Callable[["SentenceMatch"], Built]


class SentenceMatch:
    """A sentence that fits a pattern, with readers for its named parts. Those raise BadValue.

    `earlier` has the entries that the clauses before it in the line have made.
    """

    def __init__(
        self,
        match: re.Match[str],
        tokens: Sequence[Token],
        line: str,
        scene: Scene,
        earlier: Sequence[Raw] = (),
    ) -> None:
        self._match, self._tokens, self._line = match, tokens, line
        self.scene, self.earlier = scene, earlier
        self.kinds = [token.kind for token in tokens[match.start() : match.end()]]

    def tokens(self, part: str) -> Sequence[Token]:
        start, end = self._match.span(part) if part in self._match.re.groupindex else (0, 0)
        return self._tokens[start:end]

    def is_only(self, part: str, kind: str) -> bool:
        """Whether a part is one token, of this kind."""
        return [token.kind for token in self.tokens(part)] == [kind]

    def text(self, part: str) -> str:
        """A part as it was typed, with the fillers in it and around it."""
        if not self.tokens(part):
            return ""
        start, end = self._match.span(part)
        after = self._tokens[end].start if end < len(self._tokens) else len(self._line)
        return self._line[self._tokens[start - 1].end if start else 0 : after].strip()

    def word(self, part: str) -> str:
        """The first token of a part, or ""."""
        return next((token.text for token in self.tokens(part)), "")

    def whole(self, part: str) -> int:
        return whole(self.word(part))

    def chance(self) -> str | float | None:
        """The part called "chance" as it goes in the file, if it is there."""
        return chance(self.word("chance")) if self.tokens("chance") else None

    def people(self, part: str, likely: Sequence[str] = (), rest: Sequence[str] | None = None) -> list[str]:
        """The names and sets in a part, as they go in the file."""
        spelt = {"name": "{},", "set": "{},", "not": "not", "except": "except", "all": "*", "rest": "*"}
        listed = " ".join(spelt.get(token.kind, "").format(token.text) for token in self.tokens(part))
        return name_list(listed.rstrip(", "), self.scene.roster, likely or self.scene.playing, rest)

    def someone(self, part: str = "who", likely: Sequence[str] = ()) -> list[str]:
        """The people in a part, or else those who are marked or highlighted: at least one."""
        if not (people := self.people(part, likely) if self.tokens(part) else self.scene.picked):
            raise BadValue(tr("Type the start of a name."))
        return people


def letters_of(tokens: Sequence[Token]) -> str:
    """The tokens as the string that a compiled shape is matched against."""
    return "".join(_LETTERS[token.kind] for token in tokens)


@cache
def compiled(shape: str, is_chosen: bool) -> re.Pattern[str]:
    """A shape as a regular expression. If its word `is_chosen`, what stands in brackets is optional."""
    shape = shape.replace("[", "(").replace("]", ")?" if is_chosen else ")")
    return re.compile(_expanded(shape).replace(" ", ""))


def whole(typed: str) -> int:
    """An amount or a count, also as "20k" or "2x"."""
    if found := re.fullmatch(rf"(?i)([-−+]?)[{CURRENCIES}]? ?(\d{{1,9}})(?:[.,](\d{{1,3}}))? ?k\W*", typed):
        return read_whole(found[1] + found[2] + (found[3] or "").ljust(3, "0"))
    return read_whole(re.sub(r"(?i)^[x×] ?|(?:[x×]| keer| times)$", "", typed))


def _expanded(shape: str) -> str:
    def part(found: re.Match[str]) -> str:
        inner = _LETTERS.get(found[2]) or f"(?:{_expanded(_PARTS[found[2]])})"
        return f"(?P<{found[1]}>{inner})" if found[1] else inner

    return re.sub(rf"(?:([a-z]+)=)?([a-z_]+|[{CURRENCIES}])", part, shape.replace("(", "(?:"))
