"""Jokers and exemptions as typed: "ann 2 bo", or "cy 2 jokers, vrijstelling voor bo". Raises BadValue."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from molehill.errors import BadValue
from molehill.language import tr
from molehill.season.names import AND, Roster, tidy
from molehill.season.typed import named_twice, numbered

# English and Dutch are both understood, whatever the language on screen.
_END = r"(?![^\s,;:.])"
_EXEMPTION = r"vrijstelling(?:en)?|vrijgesteld|exempt(?:ions?)?"
_COUNTS = dict.fromkeys(("a", "an", "one", "een", "één"), "1")
_COUNTS |= {"two": "2", "twee": "2", "three": "3", "drie": "3"}
_COUNT = rf"(?P<digits>[-−+]?\d+)x? ?|(?P<word>{'|'.join(_COUNTS)}) "
_PRIZE = re.compile(rf"(?i)(?:(?:{_COUNT})?(?:jokers?|(?P<exempt>{_EXEMPTION}))|(?P<bare>[-−+]?\d+)x?){_END}")
_NAMES_A_PRIZE = re.compile(rf"(?i)(?<![^\W\d])(?:jokers?|{_EXEMPTION}){_END}")
_FILLER = re.compile(
    rf"(?i)(?:won|wins?|wint|winnen|krijgt|krijgen|gets?|heeft|hebben|has|is|zijn|voor|for|elk|each){_END}"
)
_BOUGHT = re.compile(
    rf"(?i)[\s,]+(?:(?:voor|for|en|and|neemt|pakt|koopt|takes|buys) )?"
    rf"(?:(?P<digit>[1-9])x? ?|(?P<word>{'|'.join(_COUNTS)}) |de |the )?"
    rf"(?:jokers?|(?P<exempt>{_EXEMPTION})){_END}(?:,? (?:voor|for|kost|costs?){_END})?"
)


class Prizes(NamedTuple):
    """The numbers of jokers are as typed, and "" where there is none."""

    jokers: dict[str, str]
    exempt: list[str]


class _Token(NamedTuple):
    """A "number" is a number of jokers without that word, and goes with one name only."""

    kind: Literal["name", "break", "jokers", "number", "exempt"]
    text: str = ""


def prizes(typed: str, roster: Roster, likely: Sequence[str] = ()) -> Prizes:
    text = tidy(typed)
    words = _NAMES_A_PRIZE.finditer(text)
    if all(roster.length_of_first(text[word.start() :], exactly=True) for word in words):
        return Prizes(numbered(text, roster, likely), [])
    won = Prizes({}, [])
    for names, given in _groups(list(_tokens(text, roster, likely))):
        if not names:
            raise BadValue(tr("Type who gets that."))
        for name in (name for item in names for name in roster.written(item, likely or roster.names)):
            for prize in given or [_Token("jokers")]:
                if prize.kind == "exempt":
                    won.exempt.append(name)
                elif won.jokers.setdefault(name, prize.text) != prize.text:
                    raise named_twice(name)
    return won


def bought(typed: str, roster: Roster) -> tuple[str, str | None]:
    """Takes the prize out of "bo 500 for 2 jokers". It is a number of jokers, or "exempt"."""
    text = tidy(typed)
    found = _BOUGHT.search(text)
    word = found and _NAMES_A_PRIZE.search(text, found.start())
    if not (found and word) or roster.length_of_first(text[word.start() :], exactly=True):
        return text, None
    count = found["digit"] or _COUNTS.get((found["word"] or "").lower(), "1")
    return text[: found.start()] + text[found.end() :], "exempt" if found["exempt"] else count


def _tokens(text: str, roster: Roster, likely: Sequence[str]) -> Iterator[_Token]:
    while text := text.lstrip(" :=()."):
        is_name = roster.length_of_first(text, exactly=True)
        if text[0] in ",;" or roster.opens_with(AND, text):
            yield _Token("break")
            text = text[1:] if text[0] in ",;" else text.partition(" ")[2]
        elif not is_name and (found := _PRIZE.match(text)):
            count = found["digits"] or _COUNTS.get((found["word"] or "").lower(), "")
            yield (
                _Token("number", found["bare"])
                if found["bare"]
                else _Token("exempt" if found["exempt"] else "jokers", count)
            )
            text = text[found.end() :]
        elif not is_name and (found := _FILLER.match(text)):
            text = text[found.end() :]
        else:
            item, text = roster.complete_item(text, likely)
            yield _Token("name", item)


def _groups(tokens: list[_Token]) -> Iterator[tuple[list[str], list[_Token]]]:
    """Names with their prizes, which follow them or else, after a break, come before them."""
    names: list[str] = []
    before: list[_Token] = []
    after: list[_Token] = []
    since_break = 0
    for at, token in enumerate(tokens):
        opens = tokens[at - 1].kind == "break" and [each.kind for each in tokens[at + 1 : at + 2]] == ["name"]
        if token.kind == "break":
            since_break = len(names)
        elif token.kind == "name":
            if after:
                yield names, before + after
                names, before, after, since_break = [], [], [], 0
            names.append(token.text)
        elif not names:
            before.append(token)
        elif opens:
            yield names, before + after
            names, before, after, since_break = [], [token], [], 0
        else:
            own = len(names) - 1 if token.kind == "number" else since_break if before else 0
            if 0 < own < len(names) and not after:
                yield names[:own], before
                names, before = names[own:], []
            after.append(token)
    if names or before:
        yield names, before + after
