"""What is typed in a form, turned into what goes in the file. Each reader raises BadValue."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from molehill.errors import BadValue
from molehill.language import tr
from molehill.season.names import ALL, AND, EXCEPT, NOT, OR, REST, fold, tidy, without
from molehill.season.roster import Complement, Reference, Roster
from molehill.season.values import OUT_OF, PERCENT_SIGN, quoted, read_chance, read_ratio, read_whole

DECIMAL = re.compile(r"\d+(?:[.,]\d*)?|[.,]\d+")
# A whole number with its thousands, a decimal, a fraction or a percentage.
NUMBER = (
    r"[-−+]?(?:[1-9]\d{0,2}(?:[ \xa0\u202f]\d{3}(?![\d%.,]\d|\d|\s*%))+|\.?\d+(?:[.,/:'’]\d+)*)"
    rf"(?:\s*{PERCENT_SIGN}|\s+{OUT_OF}\s+\d+)?(?![^\W_])"
)
_GROUP = rf"(?i)(?P<who>.*?)(?:(?:^|[\s,])(?P<chance>{NUMBER}))?"
_THE_REST = rf"(?i)(?:\*|{'|'.join(REST + ALL)})(?![^, ])"
# The "maar" of "Bo maar niet Cy".
_BUT_BEFORE_NOT = rf"(?i)maar (?=(?:{'|'.join(NOT)}) )"
_SEPARATORS = ",; "
_MOST_WORDS_IN_AN_ITEM = 12


def chance(typed: str) -> str | float:
    """A typed chance. The % sign may be left out, as it needs a modifier on many keyboards."""
    typed = tidy(typed)
    if typed == "1":
        raise BadValue(tr("1 could be 1% or 100%."), tr("Add the % sign."))
    if DECIMAL.fullmatch(typed):
        value = float(typed.replace(",", "."))
        if 0 < value <= 1:
            return value
        typed += "%"
    read_chance(typed)
    return re.sub(rf"(?i)\s*{PERCENT_SIGN}$", "%", typed)


def ratio(typed: str) -> str | float:
    """A typed ratio: as a number, or as the fraction that was typed."""
    value = read_ratio(typed)
    if re.search("[/:]", typed):
        return typed.strip("×xX* ")
    return int(value) if value.is_integer() and value < 10**12 else value


def whole(typed: str, question: str = "") -> int:
    """A typed whole number. If nothing is typed, the error is the `question` that asks for it."""
    if not typed.strip():
        raise BadValue(question or tr("Type a number."))
    return read_whole(typed)


def retyped(written: object) -> str:
    """A chance from the file, as it can be typed again."""
    if written is None:
        return ""
    if isinstance(written, str) and written.strip() != "1":
        return written.strip()
    return f"{read_chance(written) * 100:.12f}".rstrip("0").rstrip(".") + "%"


def stepped(typed: str, by: int) -> str:
    """A chance moved to the next multiple of five points, short of certainty."""
    try:
        points = read_chance(chance(typed)) * 100
    except BadValue:
        points = 50
    return f"{next_five(points, by)}%"


def next_five(points: float, by: int) -> int:
    """The next multiple of five from 5 to 95, upwards if `by` is above 0 and else downwards."""
    beyond = [step for step in range(5, 100, 5) if (step - points) * by > 0.5]
    return min(beyond, key=lambda step: abs(step - points), default=95 if by > 0 else 5)


def share(size: int, people: int) -> str:
    """A group's chance in proportion to its size, as a fraction. "40/60" would be taken for a split."""
    return f"{size}:{people - size}" if size + people == 100 else f"{size}/{people}"


def name_list(
    typed: str, roster: Roster, likely: Sequence[str] = (), rest: Sequence[str] | None = None
) -> list[str]:
    """The items of a typed list as they go in the file: names, sets and "not man".

    Spaces, commas or "and" separate them, but a name may hold any of those. "rest" stands for `rest`, by
    default the `likely`. After "except", or "not" and a person, the names that follow are taken out.
    """
    pool, text = likely or roster.names, tidy(typed)
    if roster.means_nobody(text) and not roster.starting(text, sets=True):
        return []
    kept: list[str] = []
    taken_out: list[str] = []
    current = kept
    while text := text.lstrip(_SEPARATORS):
        word = _first_word(text)
        if kept and (found := re.match(_BUT_BEFORE_NOT, text)):
            text = text[found.end() :]
        elif kept and _opens_with(OR, text, roster) and not roster.starting(word, sets=True):
            text = text[len(word) :]
        elif _opens_with(AND + EXCEPT, text, roster):
            current = taken_out if fold(word) in EXCEPT else current
            text = text[len(word) :]
        elif (found := re.match(_THE_REST, text)) and _length_of_first(text, roster, sets=True) < found.end():
            current += pool if rest is None else rest
            text = text[found.end() :]
        else:
            item, text = first_item(text, roster, likely)
            if (
                isinstance(item, Complement)
                and item.subject not in roster.sets
                and (kept or taken_out or text)
            ):
                current, item = taken_out, item.subject
            # A split's group has no name in the file.
            is_group = isinstance(item, Reference) and item.subject in roster.groups
            current += roster.expand([item], pool) if is_group else [item]
    if not taken_out:
        return list(dict.fromkeys(kept))
    items = kept or pool
    if waiting := roster.waiting_for([*items, *taken_out]):
        raise BadValue(tr("{name} is still empty.", name=quoted(waiting[0])), tr("Fill that set first."))
    return list(without(roster.expand(items, pool), roster.expand(taken_out, pool)))


def first_item(typed: str, roster: Roster, likely: Sequence[str] = ()) -> tuple[str, str]:
    """The name, set or "not man" that a typed list opens with, and the rest of the list."""
    after_not = typed[len(_first_word(typed)) :].lstrip(_SEPARATORS)
    is_complement = bool(after_not) and _opens_with(NOT, typed, roster)
    text = after_not if is_complement else typed
    end = _length_of_first(text, roster, sets=True) or len(_first_word(text))
    item = roster.the_one(text[:end], roster.starting(text[:end], likely, sets=True))
    return Complement.of(item) if is_complement else item, text[end:]


class TypedGroup(NamedTuple):
    """One group of a split. Its `chance` is still as it was typed, and may be empty."""

    name: str
    who: list[str]
    chance: str


def group(
    typed: str, roster: Roster, likely: Sequence[str] = (), rest: Sequence[str] | None = None
) -> TypedGroup:
    """A split's group, as in "Boat: ann bo 60%". The name and the chance may be left out."""
    text = tidy(typed)
    if _length_of_first(text, roster, exactly=True) == len(text):
        return TypedGroup("", name_list(text, roster, likely, rest), "")
    name = ""
    if (found := re.match(r"(.*?(?:\D|\d(?=:\D))):", text)) and _length_of_first(text, roster) < found.end():
        name, text = found[1].strip(), text[found.end() :]
    parts = re.fullmatch(_GROUP, text)
    assert parts
    if parts["chance"] and not _ends_in_name(text, roster):
        return TypedGroup(name, name_list(parts["who"], roster, likely, rest), parts["chance"])
    return TypedGroup(name, name_list(text, roster, likely, rest), "")


def _opens_with(words: Sequence[str], typed: str, roster: Roster) -> bool:
    """Whether a typed list starts with one of `words`, which is not meant as the start of a name."""
    word = _first_word(typed)
    if fold(word) not in words or roster.matching(word):
        return False
    end = _length_of_first(typed, roster, sets=True)
    return not end or (end <= len(word) and bool(typed[len(word) :].split(",")[0].strip()))


def _first_word(typed: str) -> str:
    return typed[:1] + re.split(r"[,;:=\s]", typed[1:], maxsplit=1)[0]


def _length_of_first(typed: str, roster: Roster, sets: bool = False, exactly: bool = False) -> int:
    """How much of a typed list is its first item, by as many words as fit one. 0 if none do."""
    word_ends = islice(re.finditer(r"(?<=\S)(?:[,;:=(\s]|$)", typed), _MOST_WORDS_IN_AN_ITEM)
    ends = [found.start() for found in word_ends]
    fits = roster.matching if exactly else partial(roster.starting, sets=sets)
    return next((end for end in reversed(ends) if fits(typed[:end])), 0)


def _ends_in_name(text: str, roster: Roster) -> bool:
    """Whether it ends in a name or a set, such as "over 40", whose number is no chance."""
    starts = (found.start() for found in re.finditer(r"(?<![^\s,])[^\s,]", text))
    endings = (text[start:] for start in starts)
    return any(_length_of_first(ending, roster, exactly=True) == len(ending) for ending in endings)
