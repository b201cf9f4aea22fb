"""What is typed in a form, turned into what goes in the file by the file's own readers. Raises BadValue."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from molehill.errors import BadValue
from molehill.language import tr
from molehill.season.names import Roster, tidy
from molehill.season.values import OUT_OF, PERCENT_SIGN, read_chance, read_ratio, read_whole

DECIMAL = re.compile(r"\d+(?:[.,]\d*)?|[.,]\d+")
# A whole number with its thousands, a decimal, a fraction or a percentage.
NUMBER = (
    r"[-−+]?(?:[1-9]\d{0,2}(?:[ \xa0\u202f]\d{3}(?![\d%.,]\d|\d|\s*%))+|\.?\d+(?:[.,/:'’]\d+)*)"
    rf"(?:\s*{PERCENT_SIGN}|\s+{OUT_OF}\s+\d+)?(?![^\W_])"
)
_GROUP = rf"(?i)(?P<who>.*?)(?:(?:^|[\s,])(?P<chance>{NUMBER}))?"


def chance(typed: str) -> str | float:
    """The % sign may be left out, as it needs a modifier on many keyboards."""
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
    value = read_ratio(typed)
    if re.search("[/:]", typed):
        return typed.strip("×xX* ")
    return int(value) if value.is_integer() and value < 10**12 else value


def whole(typed: str, question: str = "") -> int:
    """`question` is the whole sentence that asks for it, if nothing is typed."""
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
    beyond = [step for step in range(5, 100, 5) if (step - points) * by > 0.5]
    return min(beyond, key=lambda step: abs(step - points), default=95 if by > 0 else 5)


def share(size: int, people: int) -> str:
    """A group's chance in proportion to its size. "40/60" would be taken for a split."""
    return f"{size}:{people - size}" if size + people == 100 else f"{size}/{people}"


class TypedGroup(NamedTuple):
    name: str
    who: list[str]
    chance: str


def group(
    typed: str, roster: Roster, likely: Sequence[str] = (), rest: Sequence[str] | None = None
) -> TypedGroup:
    """A split's group, as in "Boat: ann bo 60%". The name and the chance may be left out."""
    text = tidy(typed)
    if roster.length_of_first(text, exactly=True) == len(text):
        return TypedGroup("", roster.complete_all(text, likely, rest), "")
    name = ""
    if (found := re.match(r"(.*?(?:\D|\d(?=:\D))):", text)) and roster.length_of_first(text) < found.end():
        name, text = found[1].strip(), text[found.end() :]
    parts = re.fullmatch(_GROUP, text)
    assert parts
    if parts["chance"] and not _ends_in_name(text, roster):
        return TypedGroup(name, roster.complete_all(parts["who"], likely, rest), parts["chance"])
    return TypedGroup(name, roster.complete_all(text, likely, rest), "")


def _ends_in_name(text: str, roster: Roster) -> bool:
    """As "over 40" does, whose number is no chance."""
    starts = (found.start() for found in re.finditer(r"(?<![^\s,])[^\s,]", text))
    endings = (text[start:] for start in starts)
    return any(roster.length_of_first(ending, exactly=True) == len(ending) for ending in endings)
