"""The strengths and the usual tags of clues. Their ids are English; what is shown follows the language."""

import math
from collections.abc import Iterable

from molehill.language import later, tr
from molehill.season.names import bare, fold, tidy

# They are mild, since real clues measure between ×0.5 and ×1.8.
STRENGTHS = {"slight": 1.25, "mild": 1.5, "clear": 2.0, "strong": 4.0, "damning": 10.0}
_STRENGTH_LABELS = {
    "no evidence": later("no evidence"),
    "next to nothing": later("next to nothing"),
    "slight": later("slight"),
    "mild": later("mild"),
    "clear": later("clear"),
    "strong": later("strong"),
    "damning": later("damning"),
    "certain": later("certain"),
}
_TAG_LABELS = {
    "sabotage": later("sabotage"),
    "egoism": later("egoism"),
    "group choice": later("group choice"),
    "behaviour": later("behaviour"),
}
USUAL_TAGS = tuple(_TAG_LABELS)
_OTHER_SPELLINGS = {
    "egoisme": "egoism",
    "groepskeuze": "group choice",
    "gedrag": "behaviour",
    "behavior": "behaviour",
}


def strength_of(ratio: float) -> str:
    """The id of the nearest strength, for a ratio or its inverse."""
    if ratio in (0, math.inf):
        return "certain"
    words = {"no evidence": 1.0, "next to nothing": 1.01} | STRENGTHS
    return min(words, key=lambda word: abs(math.log(words[word]) - abs(math.log(ratio))))


def worded_ratio(level: int) -> str | float:
    """The strength that is so many steps up, or below 0 its inverse, as it goes in the file."""
    ratio = list(STRENGTHS.values())[min(abs(level), len(STRENGTHS)) - 1]
    if level > 0:
        return int(ratio) if ratio.is_integer() else ratio
    return "2/3" if ratio == 1.5 else 1 / ratio


def strength_label(strength: str) -> str:
    return tr(_STRENGTH_LABELS[strength])


def tag_label(tag: str) -> str:
    return tr(_TAG_LABELS[fold(tag)]) if fold(tag) in _TAG_LABELS else tag


def source_label(source: str) -> str:
    """The source of a gut pick is "gut" in the file."""
    return tr("gut") if source == "gut" else source


def tag_of(typed: str, used: Iterable[str] = ()) -> str:
    """The tag that goes in the file. A usual one is English there, unless the file has `used` it as typed."""
    if fold(typed) in map(fold, used):
        return tidy(typed)
    usual = _OTHER_SPELLINGS | {bare(tag_label(tag)): tag for tag in USUAL_TAGS}
    return usual.get(bare(typed), tidy(typed))
