"""What the system says of its user: the language that they read, and how their spreadsheet writes numbers."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from molehill import language

# The countries of Europe and the Americas, and the larger ones elsewhere, that write a decimal comma.
_COMMA_COUNTRIES = """
    AD AL AM AR AT AW AZ BA BE BG BO BQ BR BY CL CO CR CW CZ DE DK DZ EC EE ES FI FO FR GE GL GR HR HU ID IS
    IT KZ LT LU LV MA MC MD ME MK NL NO PL PT PY RO RS RU SE SI SK SM SR SX TN TR UA UY VE VN ZA
"""
_WINDOWS_DUTCH = 0x13


class CsvMarks(NamedTuple):
    """What separates the cells of a CSV file, and its decimal mark."""

    separator: str
    decimal: str


def system_language() -> str:
    """The first of the user's languages that Molehill speaks."""
    wanted = _first_set("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    names = wanted.split(":") if wanted else _display_languages()
    codes = (re.split(r"[-_.@]", name)[0].lower() for name in names)
    return next((code for code in codes if code in language.LANGUAGES), "en")


def spreadsheet_marks() -> CsvMarks:
    """The marks that this computer's spreadsheet expects. It goes by the region, not by the language."""
    if marks := _marks_on_windows():
        return marks
    settings = _mac_settings()
    if chosen := settings.get("AppleICUNumberSymbols", {}).get("0"):
        return _marks_with(chosen)
    locale = settings.get("AppleLocale") or _first_set("LC_ALL", "LC_NUMERIC", "LANG")
    # As in nl_BE.UTF-8, or on a Mac in American English that is set to the Netherlands, en_US@rg=nlzzzz.
    if country := re.search(r"rg=(\w\w)", locale) or re.search(r"_([A-Z]{2})\b", locale):
        return _marks_with("," if country[1].upper() in _COMMA_COUNTRIES.split() else ".")
    return _marks_with(language.number(0.5)[1])


def _first_set(*variables: str) -> str:
    return next(filter(None, map(os.environ.get, variables)), "")


def _display_languages() -> list[str]:
    if sys.platform == "win32":
        import ctypes

        # The lowest ten bits are the language, and the others the country.
        return ["nl" if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _WINDOWS_DUTCH else "en"]
    else:
        return list(map(str, _mac_settings().get("AppleLanguages", [])))


def _mac_settings() -> dict[str, Any]:
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError):
            path = Path.home() / "Library" / "Preferences" / ".GlobalPreferences.plist"
            return dict(plistlib.loads(path.read_bytes()))
    return {}


def _marks_on_windows() -> CsvMarks | None:
    if sys.platform == "win32":
        import winreg

        with (
            suppress(OSError),
            winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Control Panel\International") as key,
        ):
            separator, decimal = (str(winreg.QueryValueEx(key, name)[0]) for name in ("sList", "sDecimal"))
            if len(separator) == 1 and separator != decimal:
                return CsvMarks(separator, decimal)
            return _marks_with(decimal)
    return None


def _marks_with(decimal: str) -> CsvMarks:
    return CsvMarks(";" if decimal == "," else ",", decimal)
