"""Words for the strength of a clue. They are mild, since real clues measure between ×0.5 and ×1.8."""

import math

STRENGTHS = {"slight": 1.25, "mild": 1.5, "clear": 2.0, "strong": 4.0, "damning": 10.0}
USUAL_TAGS = ("sabotage", "egoism", "group choice", "behaviour")


def strength_of(ratio: float) -> str:
    """The nearest word, for a ratio or its inverse."""
    if ratio in (0, math.inf):
        return "certain"
    words = {"no evidence": 1.0, "next to nothing": 1.01} | STRENGTHS
    return min(words, key=lambda word: abs(math.log(words[word]) - abs(math.log(ratio))))
