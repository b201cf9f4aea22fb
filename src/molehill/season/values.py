"""Chances, ratios and counts, as people write them. Each reader raises BadValue."""

import json
import math
import re
import unicodedata
from collections.abc import Iterable

from molehill.errors import BadValue
from molehill.language import tr

# Left for `re` to compile on first use, as most seasons need few of them.
_NUMBER = r"(\d+(?:[.,]\d*)?|[.,]\d+)"
PERCENT_SIGN = r"(?:%|per ?cent|procent|pct\.?)"
OUT_OF = r"(?:in|op|van|uit|out of|of)(?:\s+(?:de|the|every|elke))?"
_PERCENT = rf"(?i){_NUMBER}\s*{PERCENT_SIGN}"
_OUT_OF = rf"(?i){_NUMBER}\s*{OUT_OF}\s*(\d.*)"
_GROUPED = r"[+-]?[1-9]\d{0,2}([., '’])\d{3}(?:\1\d{3})*"
_TWO_PARTS = rf"{_NUMBER}\s*([/:])\s*{_NUMBER}"
_MAYBE_THOUSANDS = r"(?<![\d.,])([1-9]\d{0,2}),(\d{3})(?!\d)"
_WHOLE_TOLERANCE = 0.02
_LARGEST_WHOLE_NUMBER = 10**12


def read_chance(value: object) -> float:
    """A chance from 0 to 1, written as 0.75, "75%", "3/4", "3:1" or "3 in 4"."""
    chance = _number(value)
    if 1 < chance <= 100:
        hint = tr("Write {one} or {other}.", one=f'"{chance:g}%"', other=f"{chance / 100:g}")
        raise BadValue(tr("{value} is not a chance.", value=quoted(value)), hint)
    if isinstance(value, str):
        if found := re.fullmatch(_PERCENT, text := _tidy(value)):
            chance = _decimal(found[1]) / 100
        elif found := re.fullmatch(_TWO_PARTS, text):
            # "1/1.000" is one in a thousand, but "0.5/1.250" is all decimals.
            first = _decimal(found[1])
            second = _decimal(without_thousands(found[3]) if found[1].isdecimal() else found[3])
            if found[2] == "/" and round(first + second, 9) == 100:
                hint = tr("Write {one} or {other}.", one=f'"{first:g}%"', other=f'"{first:g}:{second:g}"')
                raise BadValue(tr("{value} could be a fraction or a split.", value=quoted(value)), hint)
            chance = _share(first, second if found[2] == "/" else first + second)
        elif found := re.fullmatch(_OUT_OF, text):
            chance = _share(_number(without_thousands(found[1])), _number(without_thousands(found[2])))
    if not 0 <= chance <= 1:
        cause = tr("{value} is not a chance from 0 to 100%.", value=quoted(value))
        raise BadValue(cause, tr('Write it as 0.75, "75%" or "3/4".'))
    return chance


def read_ratio(value: object) -> float:
    """A likelihood ratio, written as 1.5, "×1.5" or "3:2"."""
    ratio = _number(value)
    if isinstance(value, str):
        _refuse_thousands(_tidy(value))
        text = re.sub(r"(?i)^[×x* ]+|\s*(?:[×x]|times|keer|maal)$", "", _tidy(value))
        ratio = _number(text)
        if found := re.fullmatch(_TWO_PARTS, text):
            ratio = _share(_decimal(found[1]), _decimal(found[3]))
    if not 0 <= ratio < math.inf:
        cause = tr("{value} is not a ratio.", value=quoted(value))
        raise BadValue(cause, tr('Write a number from 0 up, such as 1.5 or "3:2".'))
    return ratio


def read_trust(value: object) -> float:
    """The power to which evidence is raised: from 0 to 2, or a percentage."""
    found = re.fullmatch(_PERCENT, _tidy(value)) if isinstance(value, str) else None
    power = _decimal(found[1]) / 100 if found else _number(value)
    if not 0 <= power <= 2:
        cause = tr("{value} is not a trust.", value=quoted(value))
        raise BadValue(cause, tr("Write a number from 0 (ignore) to 2, such as 0.6."))
    return power


def read_whole(value: object) -> int:
    """A whole number. In text it may have separators and a currency: "€ 1.500,-"."""
    if isinstance(value, str):
        text = re.sub(r"(?i)\s?(?:[€$£]|euros?|eur)\s?", "", _tidy(value).replace("–", "-"))
        text = without_thousands(re.sub(r"(?<=^[+-]) |[.,](?:-+|00)$", "", text))
        value = int(text) if re.fullmatch(r"[+-]?\d{1,30}", text) else value
    elif isinstance(value, float):
        # 1.000 and 1.0 are the same to TOML, and a Dutch viewer's 1.000 is a thousand.
        cause = tr("this reads as {value}.", value=str(value))
        raise BadValue(cause, tr("Write a whole number, with no point between the thousands."))
    if type(value) is not int:
        raise BadValue(tr("{value} is not a whole number.", value=quoted(value)), tr("Write only digits."))
    if abs(value) > _LARGEST_WHOLE_NUMBER:
        raise BadValue(tr("this number is too large."), tr("The limit is a million million."))
    return value


def read_count(value: object) -> int:
    count = read_whole(value)
    if count < 0:
        raise BadValue(tr("{value} is below 0.", value=count), tr("Write a whole number from 0 up."))
    return count


def total_unless_whole(chances: Iterable[float]) -> float | None:
    """The percentage that chances add up to, if they should make a whole and do not."""
    total = math.fsum(chances)
    return None if round(abs(total - 1), 9) <= _WHOLE_TOLERANCE else total * 100


def without_thousands(text: str) -> str:
    """1.204, 1,204 and 1 204 as 1204, where only a whole number can be meant. Other text stays."""
    found = re.fullmatch(_GROUPED, text := _tidy(text))
    return text.replace(found[1], "") if found else text


def quoted(value: object) -> str:
    """`value` roughly as it stands in the file, and short enough for a message."""
    if isinstance(value, list | dict):
        return tr("a list") if isinstance(value, list) else tr("a table")
    if isinstance(value, int) and abs(value) > 10**60:
        return tr("that huge number")
    text = json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)
    return text if len(text) <= 60 else f"{text[:59]}…"


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("⁄", "/").replace("−", "-").strip()


def _decimal(text: str) -> float:
    return float(text.replace(",", "."))


def _number(value: object) -> float:
    """A number, bare or in text. Anything else is NaN, which then fails every range check."""
    if isinstance(value, str) and re.fullmatch(_NUMBER, _tidy(value)):
        return _decimal(_tidy(value))
    if isinstance(value, float) or (type(value) is int and abs(value) < 10**300):
        return float(value)
    return math.nan


def _refuse_thousands(value: str) -> None:
    if found := re.search(_MAYBE_THOUSANDS, value):
        small, large = f"{_decimal(found[0]):g}", found[1] + found[2]
        hint = tr("Write {one} or {other}.", one=small, other=large)
        raise BadValue(tr("{value} is ambiguous.", value=quoted(value)), hint)


def _share(part: float, whole: float) -> float:
    return part / whole if whole else math.nan
