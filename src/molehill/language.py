"""The viewer's language. Every sentence that a viewer reads goes through `tr` or `trn`, whole.

A sentence names its placeholders, so that a translation may put them in any order.
"""

from collections.abc import Sequence
from gettext import NullTranslations
from string import Formatter

_catalogue = NullTranslations()


def number(value: float, spec: str = "") -> str:
    """`format`, with the language's marks for decimals and thousands."""
    return format(value, spec)


class _Filler(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        return number(value, format_spec) if isinstance(value, int | float) else format(value, format_spec)


def tr(message: str, /, **values: object) -> str:
    """`message` in the viewer's language. Without `values` its placeholders stay, for `text.fill`."""
    translated = _catalogue.gettext(message)
    return _Filler().format(translated, **values) if values else translated


def trn(one: str, several: str, count: int, /, **values: object) -> str:
    """As `tr`, for a sentence that depends on a number. The placeholder {count} is that number."""
    return _Filler().format(_catalogue.ngettext(one, several, count), count=count, **values)


def later(message: str) -> str:
    """Marks a constant for translation. It goes through `tr` when it is shown."""
    return message


def listed(words: Sequence[str]) -> str:
    """Ann, Bo and Cy."""
    if len(words) < 2:
        return "".join(words)
    return tr("{others} and {last}", others=", ".join(words[:-1]), last=words[-1])


def either(words: Sequence[str]) -> str:
    """Ann, Bo or Cy."""
    if len(words) < 2:
        return "".join(words)
    return tr("{others} or {last}", others=", ".join(words[:-1]), last=words[-1])
