"""The form for who failed and who passed at something."""

from rich.text import Text
from textual.binding import Binding
from textual.reactive import reactive

from molehill.errors import BadValue
from molehill.language import later, tr
from molehill.season.reading import Raw
from molehill.text import dim, line, styled
from molehill.tui.forms.entry import EntryForm
from molehill.tui.forms.fields import Picker
from molehill.tui.forms.form import Rows
from molehill.tui.widgets.drawing import clickable


class _Tally(Picker):
    BINDINGS = [
        Binding("f,F", "add(1, 0)", id="failed"),
        Binding("p,P", "add(0, 1)", id="passed"),
        Binding("backspace,delete", "clear", id="clear"),
    ]

    failed = reactive(0)
    passed = reactive(0)

    def __init__(self, name: str, failed: int, passed: int) -> None:
        super().__init__(name, name)
        self.failed, self.passed = failed, passed

    def action_add(self, failed: int, passed: int) -> None:
        self.failed += failed
        self.passed += passed
        self.post_message(self.Changed())

    def action_clear(self) -> None:
        self.action_add(-self.failed, -self.passed)

    def render(self) -> Text:
        def shown(words: str, count: int, style: str) -> Text:
            text = words.format(count=f"{count or '·':>2}")
            return styled(text, style) if count else dim(text)

        return line(
            styled("▸" if self.has_focus else " ", "accent"),
            clickable(shown(tr("{count} failed"), self.failed, "bad bold"), "add(1, 0)"),
            "  ",
            clickable(shown(tr("{count} passed"), self.passed, "good bold"), "add(0, 1)"),
        )


class AttemptsForm(EntryForm):
    kind = "attempts"
    label = later("Attempts")
    arrows = later("choose")

    def set_up(self) -> None:
        failed, passed = self.was("failed", {}), self.was("passed", {})
        names = dict.fromkeys((*self.game.playing, *failed, *passed))
        self.tallies = [_Tally(name, failed.get(name, 0), passed.get(name, 0)) for name in names]

    def own_rows(self) -> Rows:
        return [*([tally] for tally in self.tallies), [self.task_field, self.note]]

    def key_labels(self) -> dict[str, str]:
        return {"failed": tr("failed"), "passed": tr("passed"), "clear": tr("wipe")} | super().key_labels()

    def values(self) -> Raw:
        if not any(tally.failed or tally.passed for tally in self.tallies):
            raise BadValue(tr("Press f for each failure and p for each pass."))
        return {
            "failed": {tally.name: tally.failed for tally in self.tallies if tally.failed},
            "passed": {tally.name: tally.passed for tally in self.tallies if tally.passed},
        }
