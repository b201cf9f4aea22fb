"""The words around a pasted poll's names and numbers: units, headings, remarks and a chat's time stamps."""

import re
from collections.abc import Iterable

from molehill.errors import BadValue
from molehill.language import tr
from molehill.season.names import Roster, bare, tidy
from molehill.season.typed import NUMBER
from molehill.season.typed_cast import FOOTNOTE, visible
from molehill.season.values import quoted

UNITS = re.compile(r"(?i)\b(?:of the |van de )?(?:votes?|stem(?:men)?|punt(?:en)?|points?)\b")
TOTAL = re.compile(r"(?i)\W*(?:grand |eind)?(?:totaa?l\w*|sum|som|samen|aantal stemmen|voters)\b")
HEADING = re.compile(
    r"(?i)\?|\b(?:poll|peiling|week|episode|aflevering|afl|season|seizoen|mole?|naam|name|kandidaa?t\w*|candidates?)\b"
)
WHEN = re.compile(
    r"(?i)\b(?:week|episode|ep|aflevering|afl|season|seizoen|test|dag|day)\.?\s*\d+\b(?![.,]\d|\s*%)"
)
_IN_A_SURNAME = {
    "van",
    "de",
    "der",
    "den",
    "het",
    "ten",
    "ter",
    "te",
    "op",
    "in",
    "t",
    "le",
    "la",
    "du",
    "von",
}
_IN_THOUSANDS = re.compile(r"(?i)(?<![\w.,])\d[\d.,]* ?(?:k|duizend|thousand|mln|miljoen|million)\b")
_WITH_A_SIGN = re.compile(r"(?i)(?<![\w.,])(?:[x×](\d+)|(\d+) ?(?:[x×]|ptn?|pts))(?![\w'])")
_DATE = r"\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}"
# 1:10 is a chance.
_TIME = rf"(?:{_DATE},? )?(?:\d\d?:\d\d(?::\d\d)?\s?[ap]m|\d\d:\d\d(?::\d\d)?)(?:,? {_DATE})?"
# What a chat puts before a message or on the line above it, and before each choice of its polls.
_FROM_A_CHAT = re.compile(
    rf"(?im)^ *+(?:(?:\[{_TIME}\]|{_TIME} -) [^:\n]+:"
    rf"|(?:[^\d\n]+(?:,| om| at| —) )?{_TIME}\s*$|opti(?:on|e):)"
)
_AGE_BEFORE_A_NUMBER = re.compile(r"(?<=[^\W\d]) ?\([1-9]\d(?: jaar)?\)(?=[ \t:–-]+\d[\d.,]*(?![\d.,]|\s*%))")


def cleaned(pasted: str, roster: Roster) -> str:
    """Raises BadValue for a rounded number."""
    text = visible(pasted)
    for noise in (_FROM_A_CHAT, FOOTNOTE, _AGE_BEFORE_A_NUMBER):
        text = noise.sub("", text)
    if rounded := _IN_THOUSANDS.search(text):
        cause = tr("{value} is not a whole number.", value=quoted(rounded[0]))
        raise BadValue(cause, tr("Write only digits."))
    return _WITH_A_SIGN.sub(
        lambda found: found[0] if is_known(found[0], roster) else found[1] or found[2], text
    )


def is_known(word: str, roster: Roster) -> bool:
    return bool(TOTAL.match(word)) or any(bare(word) in bare(name).split() for name in roster.names)


def refuse_unread_number(line: str, names: Iterable[str]) -> None:
    """A name without a number drops out of the poll, so "Cy één stem" and "Cy 3rd" must not pass for that."""
    rest = bare(line)
    for name in names:
        rest = rest.replace(bare(name), "")
    if (re.search(r"\d", rest) or UNITS.search(rest)) and not (HEADING.search(rest) or "\t" in line):
        cause = tr("The number in {line} cannot be read.", line=quoted(tidy(line)))
        raise BadValue(cause, tr("Write only digits."))


def is_a_remark(line: str, roster: Roster) -> bool:
    """A sentence about someone, such as "Eva viel af in aflevering 2". One with a bare number is refused."""
    text = tidy(re.sub(r"\([^()]*\)", " ", line))
    if re.search(r"[\t;|%]", line) or UNITS.search(text):
        return False
    words = re.findall(r"[^\W\d]+", text)
    plain = [
        word for word in words if word.islower() and word not in _IN_A_SURNAME and not is_known(word, roster)
    ]
    if len(plain) < 2 or not any(is_known(word, roster) for word in words if word not in _IN_A_SURNAME):
        return False
    undated = WHEN.sub("", text)
    if HEADING.search(undated):
        return text.endswith("?")
    if number := NUMBER.search(undated):
        cause = tr("Is {number} in {line} a number of votes?", number=number[0], line=quoted(text))
        raise BadValue(cause, tr("Paste only the names and one column of numbers."))
    return undated != text
