"""The form that starts a season from a cast."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from molehill.errors import BadValue
from molehill.language import later, tr, trn
from molehill.season.fields import read_episode
from molehill.season.limits import MOST_CANDIDATES
from molehill.season.names import Roster
from molehill.season.reading import Raw
from molehill.season.typed_cast import first_of_pairs, people_in, split_cast, without_details
from molehill.store.disk import NotWritten
from molehill.store.new_season import create_season, late_start
from molehill.store.places import other_folder, seasons_folder, shown_path, unused_path
from molehill.text import Cell, bold, dim, line, styled
from molehill.tui.forms.fields import Choice, Field
from molehill.tui.forms.files import PathField
from molehill.tui.forms.form import Form, Rows, show
from molehill.tui.forms.panel import Outcome


def _on_one_line(names: list[str]) -> str:
    return ", ".join(name if split_cast(f"{name},") == [name] else f'"{name}"' for name in names)


class _Cast(Field):
    is_of_people = True
    # A paste with two parts on each line, as it reads with "one" name in a line and with "two".
    readings: Mapping[str, str] = {}

    @property
    def names(self) -> list[str]:
        return people_in(self.value) if self.is_of_people else split_cast(self.value)

    def pasted(self, text: str) -> str:
        """A pasted list has its own rules, such as couples with a line each."""
        if self.is_of_people and (names := without_details(text)).split() != text.split():
            text = names
        if len(text.strip().splitlines()) < 2:
            return super().pasted(text.replace("\t", ", "))
        if self.is_of_people and (firsts := first_of_pairs(text)):
            self.readings = {"one": _on_one_line(firsts), "two": _on_one_line(split_cast(text))}
        return _on_one_line(split_cast(text))


class StartsASeason(Form):
    """Writes a new file in the seasons folder. If that refuses, it asks for another."""

    def __init__(self, title: str, open_season: Callable[[Path], None]) -> None:
        super().__init__(title)
        self._open = open_season
        self.folder = PathField(other_folder(), name="folder", label=tr("Folder"))
        self._was_refused = False

    def align_fields(self) -> None:
        show(self.folder, self._was_refused)

    def path_for(self, title: str) -> Path:
        return unused_path(self.folder.path if self._was_refused else seasons_folder(), title)

    def start(self, title: str, write: Callable[[Path], None]) -> None:
        """Raises MolehillError."""
        try:
            write(path := self.path_for(title))
        except NotWritten as refusal:
            self._was_refused = True
            self.align_fields()
            self.go_to(self.folder)
            raise BadValue(
                refusal.cause, tr("Enter keeps it in this folder instead, or type another.")
            ) from None
        self._open(path)


class NewSeasonForm(StartsASeason):
    """Takes a whole list at once, or a name at a time with Enter after each and once more at the end."""

    verb = later("start")

    def __init__(self, open_season: Callable[[Path], None], about: str = "mole") -> None:
        super().__init__(tr("New season") if about == "mole" else tr("New question"), open_season)
        self.cast = _Cast(
            "names", tr("Names"), hint=tr("type or paste them, with commas or on separate lines")
        )
        self.title_field = Field("title", tr("Title"))
        subjects = {"mole": tr("who the mole is"), "question": tr("any other question")}
        self.about = Choice("about", tr("About"), subjects, about)
        halves = {"one": tr("one name"), "two": tr("two names")}
        self.each_line = Choice("each_line", tr("Each line is"), halves, None)
        self.episode = Field("episode", tr("Episode"), columns=4)
        self.gone = Field(
            "gone", tr("Already out"), hint=tr("if you start late: in the order that they left")
        )
        self._name_by_name = False

    def rows(self) -> Rows:
        return [
            [self.cast],
            [self.each_line],
            [self.title_field],
            [self.about],
            [self.episode, self.gone],
            [self.folder],
        ]

    @property
    def _is_question(self) -> bool:
        return self.about.chosen == "question"

    def align_fields(self) -> None:
        super().align_fields()
        self.cast.is_of_people = not self._is_question
        show(self.each_line, is_as_pasted := self.cast.value in self.cast.readings.values())
        if not is_as_pasted:
            self.each_line.chosen = None
        elif self.each_line.chosen:
            self.cast.put(self.cast.readings[self.each_line.chosen])
        for field in (self.episode, self.gone):
            show(field, not self._is_question)
        with suppress(BadValue):
            self.episode.hint = str(len(self._gone) + 1)
        self.title_field.hint = tr("My question") if self._is_question else tr("My season")

    @property
    def _title(self) -> str:
        return self.title_field.text or self.title_field.hint

    @property
    def _gone(self) -> list[str]:
        return Roster(self.cast.names).complete_all(self.gone.text)

    @property
    def _log(self) -> list[Raw]:
        return (
            []
            if self._is_question
            else late_start(read_episode(self.episode.text or self.episode.hint), self._gone)
        )

    def preview(self) -> list[Cell]:
        names = self.cast.names
        if self._is_question:
            count = trn("{count} possibility", "{count} possibilities", len(names))
        else:
            count = trn("{count} candidate", "{count} candidates", len(names))
        cast = line(bold(count), ": " if names else "", ", ".join(names[: MOST_CANDIDATES + 1]))
        if self._name_by_name:
            return [cast, styled(tr("Type the next name, or press Enter again to start."), "accent")]
        return [
            cast,
            ", ".join(
                tr("{name} (episode {number})", name=raw["out"], number=raw["episode"])
                for raw in self._log
                if "out" in raw
            ),
            dim(tr("It will be kept in {file}", file=shown_path(self.path_for(self._title)))),
        ]

    def submit(self) -> Outcome:
        if self.each_line in self.stops and not self.each_line.chosen:
            self.go_to(self.each_line)
            raise BadValue(
                tr("Is the second half of each line a name too?"), tr("Choose with ← and →, and press Enter.")
            )
        names = self.cast.names
        self._name_by_name |= len(names) == 1
        if self._name_by_name and self.focused is self.cast and not self.cast.text.endswith(","):
            self.cast.put(f"{self.cast.text}, ")
            return self
        self.start(
            self._title, lambda path: create_season(path, names, self._title, self._is_question, self._log)
        )
        return None
