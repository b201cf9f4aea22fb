"""The strengths, usual tags and common situations of clues. Their ids are English.

The measured situations come from tests/benchmarks/worth_logging.py: see docs/forecast.md.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from molehill.language import N_, tr
from molehill.season.names import bare, fold, tidy

# They are mild, since real clues measure between ×0.5 and ×1.8.
STRENGTHS = {"slight": 1.25, "mild": 1.5, "clear": 2.0, "strong": 4.0, "damning": 10.0}
_STRENGTH_LABELS = {
    "no evidence": N_("no evidence"),
    "next to nothing": N_("next to nothing"),
    "slight": N_("slight"),
    "mild": N_("mild"),
    "clear": N_("clear"),
    "strong": N_("strong"),
    "damning": N_("damning"),
    "certain": N_("certain"),
}
_TAG_LABELS = {
    "sabotage": N_("sabotage"),
    "egoism": N_("egoism"),
    "group choice": N_("group choice"),
    "behaviour": N_("behaviour"),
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
    """A tag as it is shown: a usual one is translated."""
    return tr(_TAG_LABELS[fold(tag)]) if fold(tag) in _TAG_LABELS else tag


def source_label(source: str) -> str:
    """A poll's source as it is shown. That of a gut pick is "gut" in the file, in any language."""
    return tr("gut") if source == "gut" else source


def tag_of(typed: str, used: Iterable[str] = ()) -> str:
    """The tag that goes in the file. A usual one is English there, unless the file has `used` it as typed."""
    if fold(typed) in map(fold, used):
        return tidy(typed)
    usual = _OTHER_SPELLINGS | {bare(tag_label(tag)): tag for tag in USUAL_TAGS}
    return usual.get(bare(typed), tidy(typed))


class Situation(NamedTuple):
    """Something that viewers often see, with the ratio that is suggested for it.

    That is a guess unless it was measured on so many `cases`, with an 80% range from `low` to `high`.
    """

    label: str
    tag: str
    ratio: float
    cases: int = 0
    low: float = 0
    high: float = 0


SITUATIONS = {
    "lost alone": Situation(N_("botches a task alone, and loses money"), "sabotage", 0.6, 65, 0.3, 0.9),
    "lost with others": Situation(N_("loses money with others"), "sabotage", 1.0, 11, 0.3, 2.2),
    "won alone": Situation(N_("wins money alone"), "behaviour", 0.9, 337, 0.8, 1.0),
    "key position": Situation(N_("takes the key position"), "group choice", 1.25),
    "first jokers": Situation(N_("is among the first with a joker"), "egoism", 1.6, 13, 0.7, 3.5),
    "exempt": Situation(N_("gets hold of an exemption"), "egoism", 0.6, 29, 0.2, 1.1),
    "odd": Situation(N_("behaves oddly"), "behaviour", 1.25),
}
