"""Numbers as they are typed in a form, turned into what goes in the file. Each raises ValueError."""

import re

from molehill.season.values import quoted, read_chance, read_ratio

_DECIMAL = re.compile(r"\d+(?:[.,]\d*)?|[.,]\d+")


def chance(typed: str) -> str | float:
    """The % sign may be left out, as it needs a modifier on many keyboards."""
    typed = typed.strip()
    if typed == "1":
        raise ValueError("1 could be 1% or 100%. Add the % sign.")
    if _DECIMAL.fullmatch(typed):
        value = float(typed.replace(",", "."))
        if 0 < value <= 1:
            return value
        typed += "%"
    read_chance(typed)
    return typed


def ratio(typed: str) -> str | float:
    value = read_ratio(typed)
    if re.search("[/:]", typed):
        return typed.lstrip("×xX* ")
    return int(value) if value.is_integer() and value < 10**12 else value


def whole(typed: str, what: str) -> int:
    """Separators between groups of three digits, and a currency sign, are fine."""
    digits = re.sub(r"[€$£\s]|[.,](?:-+|00)$|(?<=\d)[.,](?=\d{3}(?!\d))", "", typed).replace("−", "-")
    if not re.fullmatch(r"[+-]?\d{1,13}", digits):
        raise ValueError(f"{quoted(typed)} is not a whole number." if typed else f"Type {what}.")
    return int(digits)


def retyped(written: object) -> str:
    """A chance from the file, as it can be typed again."""
    if written is None:
        return ""
    text = str(written).strip()
    return (
        f"{read_chance(written) * 100:.12f}".rstrip("0").rstrip(".") + "%"
        if text == "1" or not isinstance(written, str)
        else text
    )


def stepped(typed: str, by: int) -> str:
    """A chance moved to the next multiple of five points, short of certainty."""
    try:
        points = read_chance(chance(typed)) * 100
    except ValueError:
        points = 50
    return f"{next_five(points, by)}%"


def next_five(points: float, by: int) -> int:
    beyond = [step for step in range(5, 100, 5) if (step - points) * by > 0.5]
    return min(beyond, key=lambda step: abs(step - points), default=95 if by > 0 else 5)
