"""The tabs of a report."""

from collections.abc import Mapping

from textual.widgets import Tab, Tabs

from molehill.text import line

_MOST_TABS = 6


class TabRow(Tabs, can_focus=False):
    """The screen has the keys, so that the page keeps the focus.

    The tabs are there from the start, as adding them later would race with a key that closes the screen.
    """

    DEFAULT_CSS = """
    TabRow {
        width: 1fr;
        height: 1;
    }

    TabRow Underline {
        display: none;
    }

    TabRow Tab {
        color: $foreground 70%;
    }

    TabRow Tab.-active {
        color: $text-accent;
        text-style: bold reverse;
    }
    """

    def __init__(self) -> None:
        self._slots = [Tab("", id=f"slot-{number}", classes="-hidden") for number in range(_MOST_TABS)]
        super().__init__(*self._slots)
        self._ids: dict[str | None, str] = {}

    @property
    def chosen(self) -> str | None:
        return self._ids.get(self.active)

    def offer(self, labels: Mapping[str, str], chosen: str) -> None:
        """`labels` go by their ids. A single one needs no tab."""
        ids = list(labels) if len(labels) > 1 and len(self.query(Tab)) == _MOST_TABS else []
        self._ids = {slot.id: id for slot, id in zip(self._slots[: len(ids)], ids, strict=True)}
        for slot in self._slots:
            slot.set_class(slot.id not in self._ids, "-hidden")
            if (id := self._ids.get(slot.id)) and slot.label_text != labels[id]:
                slot.label = line(labels[id])
            if id == chosen:
                with self.prevent(Tabs.TabActivated):
                    self.active = str(slot.id)
