"""Chances, ratios and counts, as people write them. Each reader raises ValueError in a viewer's words."""

import json
import math
import re
import unicodedata
from collections.abc import Iterable

_NUMBER = r"(\d+(?:[.,]\d*)?|[.,]\d+)"
_PLAIN = re.compile(_NUMBER)
_PERCENT = re.compile(rf"{_NUMBER}\s*%")
_TWO_PARTS = re.compile(rf"{_NUMBER}\s*([/:])\s*{_NUMBER}")
_MAYBE_THOUSANDS = re.compile(r"(?<![\d.,])([1-9]\d{0,2}),(\d{3})(?!\d)")
_WHOLE_TOLERANCE = 0.02
_LARGEST_WHOLE_NUMBER = 10**12


def quoted(value: object) -> str:
    """`value` roughly as it stands in the file, and short enough for a message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    if isinstance(value, int) and abs(value) > 10**60:
        return "that huge number"
    text = json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)
    return text if len(text) <= 60 else f"{text[:59]}…"


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("⁄", "/").replace("−", "-").strip()


def _decimal(text: str) -> float:
    return float(text.replace(",", "."))


def _number(value: object) -> float:
    """A number, bare or in text; NaN for anything else, which then fails every range check."""
    if isinstance(value, str) and _PLAIN.fullmatch(_tidy(value)):
        return _decimal(_tidy(value))
    if isinstance(value, float) or (type(value) is int and abs(value) < 10**300):
        return float(value)
    return math.nan


def read_chance(value: object) -> float:
    chance = _number(value)
    if 1 < chance <= 100:
        raise ValueError(f'{quoted(value)} is not a chance. Write "{chance:g}%" or {chance / 100:g}.')
    if isinstance(value, str):
        if found := _PERCENT.fullmatch(_tidy(value)):
            chance = _decimal(found[1]) / 100
        elif found := _TWO_PARTS.fullmatch(_tidy(value)):
            first, second = _decimal(found[1]), _decimal(found[3])
            if found[2] == "/" and round(first + second, 9) == 100:
                hint = f'Write "{first:g}%" or "{first:g}:{second:g}".'
                raise ValueError(f"{quoted(value)} could be a fraction or a split. {hint}")
            whole = second if found[2] == "/" else first + second
            chance = first / whole if whole else math.nan
    if not 0 <= chance <= 1:
        raise ValueError(f'{quoted(value)} is not a chance from 0 to 100%. Write it as 0.75, "75%" or "3/4".')
    return chance


def read_ratio(value: object) -> float:
    ratio = _number(value)
    if isinstance(value, str):
        text = _tidy(value).lstrip("×xX* ")
        if found := _MAYBE_THOUSANDS.search(text):
            raise ValueError(
                f"{quoted(value)} is ambiguous. Write {_decimal(found[0]):g} or {found[1]}{found[2]}."
            )
        ratio = _number(text)
        if (found := _TWO_PARTS.fullmatch(text)) and _decimal(found[3]):
            ratio = _decimal(found[1]) / _decimal(found[3])
    if not 0 <= ratio < math.inf:
        raise ValueError(f'{quoted(value)} is not a ratio. Write a number from 0 up, such as 1.5 or "3:2".')
    return ratio


def read_trust(value: object) -> float:
    found = _PERCENT.fullmatch(_tidy(value)) if isinstance(value, str) else None
    power = _decimal(found[1]) / 100 if found else _number(value)
    if not 0 <= power <= 2:
        raise ValueError(f"{quoted(value)} is not a trust. Write a number from 0 (ignore) to 2, such as 0.6.")
    return power


def read_whole(value: object) -> int:
    if isinstance(value, str) and re.fullmatch(r"[+-]?\d{1,30}", _tidy(value)):
        value = int(_tidy(value))
    elif isinstance(value, float):
        # 1.000 and 1.0 are the same to TOML, and a Dutch viewer's 1.000 is a thousand.
        raise ValueError(f"this reads as {value}. Write a whole number, with no point between the thousands.")
    if type(value) is not int:
        raise ValueError(f"{quoted(value)} is not a whole number. Write only digits.")
    if abs(value) > _LARGEST_WHOLE_NUMBER:
        raise ValueError("this number is too large. The limit is a million million.")
    return value


def read_count(value: object) -> int:
    count = read_whole(value)
    if count < 0:
        raise ValueError(f"{count} is below 0. Write a whole number from 0 up.")
    return count


def whole_fault(chances: Iterable[float], what: str) -> str | None:
    """What is wrong with chances that should make a whole, if anything."""
    total = math.fsum(chances)
    if round(abs(total - 1), 9) <= _WHOLE_TOLERANCE:
        return None
    return f"{what} add up to {total * 100:.6g}%. Make them add up to 100%."
