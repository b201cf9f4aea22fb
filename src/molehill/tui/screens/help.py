"""The help: a screen's keys, from its bindings, and what the numbers mean."""

from collections.abc import Iterable

from textual.binding import Binding

from molehill.language import N_, tr
from molehill.system.folders import config_file, seasons_folder, shown_path
from molehill.text import bold, dim, fit, line, wrap
from molehill.tui import keys
from molehill.tui.keymap import NO_KEY, shown_key
from molehill.tui.screens.base import BaseScreen
from molehill.tui.screens.reports.report import ReportScreen
from molehill.views.page import Page

_IN_A_FORM = {
    N_("names"): N_("Type their starts. With none typed, a form takes the marked or the highlighted"),
    N_("sets"): N_("A set, “not” and a set, or “rest” stand for several names. ctrl+l makes a set"),
    "↑ ↓": N_("The strength, the chance or the choice that the footer names"),
    "Tab": N_("The next field. A tag completes as you type; end it with a space to keep it as it is"),
    "Enter, Esc": N_("Save, from any field; leave without saving"),
}
_WORTH_LOGGING = N_(
    "Test answers and suspicions, from the first episode on, and money that is lost. "
    "Money that is won is a quarter of the work, and tells next to nothing."
)
_NUMBERS = {
    N_("chance"): N_(
        "How likely it is that this is the mole. It allows that clues may be worth less than they seem, "
        "so it is the number to bet on"
    ),
    N_("face value"): N_("What the chance would be if every number that you typed were exactly right"),
    "±": N_("The change since the episode before, in points"),
    "♦ ★": N_("The jokers and the exemption that someone holds"),
    "×2": N_("A clue's strength: this happens twice as often if they are the mole"),
    "!": N_("In the log: something that you did not expect"),
}
_A_NIGHT = ("line", "suspicious", "undo", "later_episode", "why", "menu")
_KEY_WIDTH = 15


class HelpScreen(ReportScreen):
    """The help for the screen `about`. That for the main screen also explains the forms and the numbers."""

    def __init__(self, about: BaseScreen, is_main: bool) -> None:
        super().__init__(about.setup, tr("Help"), wording=about.wording)
        self._is_for_the_show = is_main and not self.is_question
        first, *others = [(title, _key_rows(about, group)) for title, group in about.key_groups().items()]
        palette = {"ctrl+p": tr("The palette: find any action by name, or change the theme or the language")}
        self._topics = [first, (tr("Everywhere"), _key_rows(about, keys.EVERYWHERE) | palette)]
        if is_main:
            self._topics.append((tr("In a form"), _translated(_IN_A_FORM)))
        if self._is_for_the_show:
            essentials = _key_rows(about, [keys.ALL[id] for id in _A_NIGHT])
            self._topics.insert(0, (tr("All that a night needs"), essentials))
            self._topics.append((tr("What the numbers mean"), _translated(_NUMBERS)))
        self._topics += others

    def page(self, width: int) -> Page:
        page = Page(width)
        for at, (title, rows) in enumerate(self._topics):
            if at == 1 and self._is_for_the_show:
                page.heading(tr("What is worth logging"))
                page.paragraph(tr(_WORTH_LOGGING))
            page.heading(title)
            for pressed, words in rows.items():
                first, *rest = wrap(words, width - _KEY_WIDTH)
                page.add([line(fit(bold(pressed), _KEY_WIDTH), first)])
                page.add(line(" " * _KEY_WIDTH, each) for each in rest)
        page.gap()
        page.paragraph(dim(tr("New seasons are kept in {folder}", folder=shown_path(seasons_folder()))))
        page.paragraph(dim(tr("Keys can be changed in {file}", file=shown_path(config_file()))))
        return page

    def footer_keys(self) -> list[str]:
        return ["down", "page_down", "back"]


def _key_rows(screen: BaseScreen, bindings: Iterable[Binding]) -> dict[str, str]:
    """The line of help for each of these keys that is of use on the screen."""
    pressed = {binding: screen.setup.keymap.of(str(binding.id)) for binding in bindings}
    return {
        " ".join(map(shown_key, each)): screen.words_for(binding)[1]
        for binding, each in pressed.items()
        if screen.applies(str(binding.id)) and NO_KEY not in each
    }


def _translated(rows: dict[str, str]) -> dict[str, str]:
    return {tr(term): tr(words) for term, words in rows.items()}
