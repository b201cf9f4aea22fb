"""The keys as the user has them: remapped in the config file, and whatever the keyboard's state."""

import re
from collections.abc import Container, Mapping
from typing import NamedTuple

from textual import events
from textual.keys import Keys, format_key, key_to_character

from molehill.errors import MolehillError
from molehill.language import N_, tr
from molehill.season.names import suggestion
from molehill.season.values import quoted
from molehill.system.folders import config_file
from molehill.tui import keys

NO_KEY = "none"
_SHOWN = {"enter": N_("Enter"), "escape": N_("Esc"), "tab": N_("Tab"), "space": N_("Space")}
_SHOWN |= {"delete": N_("Del")}
# Most terminals send the same byte for both.
_ARRIVES_AS = {"ctrl+i": "tab", "ctrl+m": "enter", "ctrl+h": "backspace", "ctrl+[": "escape"}
_TAKEN = {"ctrl+p": N_("the palette"), "ctrl+q": "quit"}
_TAKEN_IN_A_MENU = dict.fromkeys(("enter", "escape", "tab", "up", "down", "left", "right"), N_("the menu"))
# Kitty's keyboard protocol gives the keypad names of its own.
_KEYPAD = {"add": ("plus", "+"), "subtract": ("minus", "-"), "divide": ("slash", "/")}
_KEYPAD |= {"multiply": ("asterisk", "*"), "equal": ("equals_sign", "=")}
_KEYPAD |= {"decimal": ("full_stop", "."), "separator": ("comma", ",")}


class Keymap:
    """The keys of each action, given those `written` in the config file.

    Raises MolehillError for a config that cannot work.
    """

    def __init__(self, written: Mapping[str, str]) -> None:
        self._keys: dict[str, list[str]] = {}
        self.caps_lock = False
        for name, text in written.items():
            if name not in keys.ALL:
                cause = tr("{name} is not an action.", name=quoted(name))
                raise _refusal(cause, suggestion(name, list(keys.ALL)))
            self._keys[name] = [_usable(_spelt(key)) for key in text.replace(" ", "").split(",")]
        for bindings in keys.TOGETHER if written else ():
            self._share_out(keys.ids(bindings), written, bindings in keys.MENUS)

    def _share_out(self, names: list[str], remapped: Container[str], in_a_menu: bool) -> None:
        """Takes the viewer's own keys away from the actions that have them by default."""
        owners = _TAKEN | (_TAKEN_IN_A_MENU if in_a_menu else {})
        yielding = [name for name in names if name not in remapped]
        for name in names:
            for key in self.of(name) if name in remapped else ():
                if (owner := owners.setdefault(key, name)) != name:
                    values = {"one": owner if owner in keys.ALL else tr(owner), "other": name, "key": key}
                    raise _refusal(tr("{one} and {other} are both on {key}.", **values), tr("Move one."))
        for name in yielding:
            if (free := [key for key in self.of(name) if key not in owners]) != self.of(name):
                self._keys[name] = free or [NO_KEY]

    @property
    def for_textual(self) -> dict[str, str]:
        """The keys that differ from the defaults, as `App.set_keymap` takes them."""
        return {name: ",".join(each) for name, each in self._keys.items()}

    def of(self, name: str) -> list[str]:
        """The keys of one action."""
        return self._keys.get(name) or list(map(_spelt, keys.ALL[name].key.split(",")))

    def uses(self, key: str) -> bool:
        """Whether the config file has put an action on this key."""
        return any(key in each for each in self._keys.values())

    def keys_for(self, *names: str) -> str:
        """The keys to press in turn for these actions. An action without a key is in the palette."""
        # With Caps Lock on, a capital counts as its small letter.
        pressed = [min(self.of(name), key=lambda key: self.caps_lock and key.isupper()) for name in names]
        return "ctrl+p" if NO_KEY in pressed else " ".join(map(shown_key, pressed))


class Setup(NamedTuple):
    """What the config file and the command line ask of every screen."""

    keymap: Keymap
    ascii_only: bool


class Keyboard:
    """Turns a key into the one that was meant, whatever Caps Lock and the terminal's names for keys.

    Terminals do not tell whether Caps Lock is on. A capital that is no key, where its letter is, does.
    """

    def __init__(self, keymap: Keymap) -> None:
        self._keymap = keymap
        # An Enter that is pressed while the app starts has been made a line feed, which is also ctrl+j.
        self._aliases = _KEYPAD | ({} if keymap.uses("ctrl+j") else {"ctrl+j": ("enter", "\r")})
        self._aliases |= {"ctrl+@": ("ctrl+space", "\0")}

    def as_meant(self, event: events.Key, live: Container[str]) -> events.Key:
        """The key that was meant. `live` has those that do something now: in a field, no letters."""
        if event.key in self._aliases:
            return events.Key(*self._aliases[event.key])
        letter = event.character or ""
        if not letter.isalpha() or event.key != letter or letter.lower() not in live:
            return event
        is_on = self._keymap.caps_lock = letter.isupper() and (self._keymap.caps_lock or letter not in live)
        return events.Key(letter.lower(), letter.lower()) if is_on else event


def shown_key(key: str) -> str:
    """A key as the screen names it, such as "Esc" or "ctrl+k"."""
    if len(key := _spelt(key)) == 1:
        return key
    return "+".join(tr(_SHOWN[part]) if part in _SHOWN else format_key(part) for part in key.split("+"))


def _spelt(written: str) -> str:
    """One spelling for a key, as Textual reports it: "K" for "Shift+k", and "?" for "question_mark"."""
    key = written if len(written) == 1 else written.lower()
    if shifted := re.fullmatch(r"shift\+([^\W\d_])", key):
        return shifted[1].upper()
    character = key_to_character(key) if len(key) > 1 and "+" not in key else key
    return character if character and character.isprintable() and character != " " else key


def _usable(key: str) -> str:
    """The key itself. Raises MolehillError if it is no key, or terminals cannot send it."""
    if key in _ARRIVES_AS:
        cause = tr("{key} cannot work, as terminals send it as {other}.", key=key, other=_ARRIVES_AS[key])
        raise _refusal(cause, tr("Choose another key."))
    last = re.sub(r"^(?:(?:ctrl|shift|alt)\+)+", "", key)
    is_character = len(_spelt(last)) == 1
    if not is_character and last not in {known.value for known in Keys}:
        hint = tr('Write it as "k", "K", "f2" or "ctrl+k".')
        raise _refusal(tr("{key} is not a key.", key=quoted(key)), hint)
    is_plain_byte = is_character or last in ("enter", "tab", "escape", "backspace", "space")
    if is_plain_byte and key != last and not re.fullmatch(r"(?:ctrl|alt)\+[a-z]|shift\+tab|ctrl\+space", key):
        cause = tr("{key} cannot work, as most terminals do not send it.", key=key)
        raise _refusal(cause, tr("Write the character that it types, or a letter with only ctrl or alt."))
    return key


def _refusal(cause: str, hint: str) -> MolehillError:
    return MolehillError(tr("{file}: under [keys], {cause}", file=config_file(), cause=cause), hint)
