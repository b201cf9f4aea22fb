"""The viewer's language. Every sentence that a viewer reads goes through `tr` or `trn`, whole.

A sentence names its placeholders, so that a translation may put them in any order.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from gettext import NullTranslations, bindtextdomain, textdomain, translation
from pathlib import Path
from string import Formatter

# Each language by its code, with the name that it gives itself.
LANGUAGES = {"en": "English", "nl": "Nederlands"}
_DOMAIN, _FOLDER = "molehill", Path(__file__).with_name("locale")
_DUTCH_MARKS = str.maketrans(".,", ",.")

_code = "en"
_catalogue = NullTranslations()


def tr(message: str, /, **values: object) -> str:
    """`message` in the viewer's language. Without `values` its placeholders stay, for `text.fill`."""
    translated = _catalogue.gettext(message)
    return _Filler().format(translated, **values) if values else translated


def trn(one: str, several: str, count: int, /, **values: object) -> str:
    """The singular or the plural in the viewer's language, by `count`, which also fills in {count}."""
    return _Filler().format(_catalogue.ngettext(one, several, count), count=count, **values)


def N_(message: str) -> str:
    """Marks a constant for translation. It goes through `tr` when it is shown."""
    return message


def N_plural(one: str, several: str) -> tuple[str, str]:
    """Marks a singular and a plural for translation. They go through `trn` when they are shown."""
    return one, several


def listed(words: Sequence[str]) -> str:
    """The words as in "Ann, Bo and Cy"."""
    if len(words) < 2:
        return "".join(words)
    return tr("{others} and {last}", others=", ".join(words[:-1]), last=words[-1])


def either(words: Sequence[str]) -> str:
    """The words as in "Ann, Bo or Cy"."""
    if len(words) < 2:
        return "".join(words)
    return tr("{others} or {last}", others=", ".join(words[:-1]), last=words[-1])


def number(value: float, spec: str = "") -> str:
    """`value` as `format` gives it, but with the language's marks for decimals and thousands."""
    text = format(value, spec)
    return text.translate(_DUTCH_MARKS) if _code == "nl" else text


def use(code: str) -> None:
    """Switches to the language with this key in `LANGUAGES`."""
    global _code, _catalogue
    _code = code
    _catalogue = NullTranslations() if code == "en" else translation(_DOMAIN, _FOLDER, [code], fallback=True)


def current() -> str:
    """The code of the language in use."""
    return _code


@contextmanager
def lent_to_gettext() -> Iterator[None]:
    """Has code that calls gettext itself, as argparse does, speak from our catalogue for a while."""
    domain, preferred = textdomain(), os.environ.get("LANGUAGE")
    bindtextdomain(_DOMAIN, _FOLDER)
    textdomain(_DOMAIN)
    # gettext takes its language only from the environment, which the viewer's editor must get unchanged.
    os.environ["LANGUAGE"] = _code
    try:
        yield
    finally:
        textdomain(domain)
        if preferred is None:
            del os.environ["LANGUAGE"]
        else:
            os.environ["LANGUAGE"] = preferred


class _Filler(Formatter):
    """Fills in placeholders, with numbers written as the language has them."""

    def format_field(self, value: object, format_spec: str) -> str:
        return number(value, format_spec) if isinstance(value, int | float) else format(value, format_spec)
