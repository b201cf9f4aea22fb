"""The names and numbers in a phrase that is typed in a form, such as "bo lost 500" or "ann verdenkt bo"."""

import re

from molehill.season.names import NOT, Roster, tidy
from molehill.season.typed import word_starts

# English and Dutch are both understood, whatever the language on screen.
_LOST = r"lost|loses?|verloor|verloren|verlies|verliest|verliezen|kwijt|min"
_OUTCOME = rf"(?:{_LOST}|won|wins?|wint|wonnen|winnen|gewonnen)"
_CURRENCY = r"(?:[€$£]|euros?|eur)?"
_AMOUNT = re.compile(
    rf"(?i)(?:{_OUTCOME}\s*)?(?P<amount>[-−+]?{_CURRENCY}\s*[-−]?\d[\d.,'\s]*(?:,-+)?\s*{_CURRENCY})"
    rf"(?:\s+{_OUTCOME})?"
)
_OPINES = re.compile(
    r"(?i)[\s,:=>→-]*(?P<verb>(?:verdenkt|suspects|denkt(?: aan| dat)?|thinks|zegt|says|kiest(?: voor)?|picks"
    r"|antwoordt|answers|gaat voor|zit op|stemt op|wijst naar|votes for)(?: (?=\S)|:\s*|$))?"
)


def without_verb(after_a_name: str, roster: Roster) -> str:
    """What is left of " verdenkt bo" or ": bo"."""
    found = _OPINES.match(after_a_name)
    assert found
    is_name = found["verb"] and roster.length_of_first(after_a_name[found.start("verb") :], exactly=True)
    return after_a_name[found.start("verb") if is_name else found.end() :]


def is_denied(after_a_name: str, roster: Roster) -> bool:
    """Whether it reads as " verdenkt niet bo" does."""
    rest = without_verb(after_a_name, roster)
    return any(map(str.isalpha, after_a_name.removesuffix(rest))) and roster.opens_with(NOT, rest)


def earners(typed: str, roster: Roster) -> tuple[str, str]:
    """The names and the amount in "Boat lost 500", both as text. "Won" and "lost" become signs."""
    text = tidy(typed)
    starts = word_starts(text)
    # The 40 of "over 40 300" is no part of the amount.
    ends = (at + length for at in starts if (length := roster.length_of_first(text[at:], exactly=True)))
    past_names = max(ends, default=0)
    for start in starts:
        if start >= past_names and (found := _AMOUNT.fullmatch(text, start)):
            amount, is_lost = found["amount"].strip(), re.search(f"(?i){_LOST}", found[0])
            if is_lost or (
                re.search(f"(?i){_OUTCOME}", found[0]) and not re.search("[-−]", amount.rstrip("-"))
            ):
                amount = ("-" if is_lost else "+") + amount.lstrip("-−+")
            return text[:start].rstrip(", "), amount
    return text, ""
