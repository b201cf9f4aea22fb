"""The names and numbers in a phrase that is typed in a form, such as "bo lost 500" or "ann verdenkt bo"."""

import re

from molehill.season.names import AND, Roster, tidy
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
_EXEMPTION = r"vrijstelling(?:en)?|vrijgesteld|exempt(?:ions?)?"


def without_verb(after_a_name: str, roster: Roster) -> str:
    """What is left of " verdenkt bo" or ": bo"."""
    found = _OPINES.match(after_a_name)
    assert found
    is_name = found["verb"] and roster.length_of_first(after_a_name[found.start("verb") :], exactly=True)
    return after_a_name[found.start("verb") if is_name else found.end() :]


def prizes(typed: str, roster: Roster) -> tuple[str, str]:
    """The text for the jokers and that for the exempt, in "ann 2 jokers, bo vrijstelling"."""
    jokers, exempt, start = list[str](), list[str](), 0
    for found in re.finditer(rf"(?i)(?<![^\s\d,])(?:({_EXEMPTION})|jokers?)(?![^\s,])|$", typed):
        if not (found[0] and roster.length_of_first(typed[found.start() :], exactly=True)):
            part = _without_prize_words(typed[start : found.start()], roster, says_which=bool(found[0]))
            if found[1]:
                # Those with a number have jokers.
                with_number, part = re.findall(r"(?s)(.*\d\W+)?(.*)", part)[0]
                jokers.append(with_number)
            (exempt if found[1] else jokers).append(part)
            start = found.end()
    return ", ".join(filter(None, jokers)), ", ".join(filter(None, exempt))


def _without_prize_words(text: str, roster: Roster, says_which: bool) -> str:
    """A word such as "an" is the start of a name, unless it is a verb's and the prize follows."""
    verb = r"(?:won|wins?|wint|winnen|krijgt|krijgen|gets?|heeft|has|is)"
    ending = rf"(?:\s+{verb})?(?:\s+een)?\s*$|\s+{verb}\s+an?\s*$" if says_which else r"(?!)"

    def dropped(found: re.Match[str]) -> str:
        return found[0] if roster.length_of_first(found[0].strip(), exactly=True) else ""

    text = re.sub(rf"(?i)\s+{verb}(?=\s+[-−]?\d)|{ending}", dropped, text).strip(" ,")
    return text.partition(" ")[2] if roster.opens_with(AND, text) else text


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
