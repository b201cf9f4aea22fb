"""The form that starts a season from a cast."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from molehill.errors import BadValue
from molehill.language import N_, tr
from molehill.season.cast import Person, is_in_pairs, names_of, people_in, readings_of
from molehill.season.fields import read_episode
from molehill.season.limits import MOST_CANDIDATES
from molehill.season.lists import split_cast
from molehill.season.names import tidy
from molehill.season.reading import Raw
from molehill.season.roster import Roster
from molehill.season.typed import name_list
from molehill.store.new_season import create_season, late_start
from molehill.system.disk import NotWritten
from molehill.system.folders import other_folder, seasons_folder, shown_path, unused_path
from molehill.text import Cell, bold, dim, line, styled
from molehill.tui.forms.fields import Choice, Field
from molehill.tui.forms.files import PathField
from molehill.tui.forms.form import Form, Rows, in_pairs, show
from molehill.tui.forms.panel import Outcome
from molehill.wording import Wording


def _on_one_line(names: list[str]) -> str:
    return ", ".join(name if split_cast(f"{name},") == [name] else f'"{name}"' for name in names)


class _Cast(Field):
    """A typed list of names. A pasted list of people is offered to `take_list` first."""

    is_of_people = True

    def __init__(self, take_list: Callable[[str], bool]) -> None:
        super().__init__(
            "names", tr("Names"), hint=tr("type or paste them, with commas or on separate lines")
        )
        self._take_list = take_list

    @property
    def names(self) -> list[str]:
        return people_in(self.value) if self.is_of_people else split_cast(self.value)

    def pasted(self, text: str) -> str:
        if self.is_of_people and self._take_list(text):
            return ""
        if len(text.strip().splitlines()) < 2:
            return super().pasted(text.replace("\t", ", "))
        return _on_one_line(split_cast(text))


class _Name(Field):
    """One name of a pasted cast, followed by the words that were left out of it."""

    def __init__(self, number: int, person: Person) -> None:
        super().__init__(f"name{number}", f"{number:>2}", person.name, hint=tr("left out"))
        self._person = person

    def explain(self) -> None:
        super().explain()
        name, written = self._person
        aside = tidy(re.sub("[,;|]", "", written).replace(name, "", 1)).strip(" :-–—")
        if aside and self.value == name:
            self.echo = dim(tr("without {words}", words=aside) if name else aside)


class StartsASeason(Form):
    """A form that writes a new file in the seasons folder. If that refuses, it asks for another."""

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
        """Has `write` make the file, and opens it. Raises MolehillError."""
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
    """The form for a new cast: a whole list at once, or a name at a time with Enter after each.

    A pasted cast becomes a field for each name, to correct or to empty.
    """

    verb = N_("start")

    def __init__(self, open_season: Callable[[Path], None], about: str = "mole") -> None:
        super().__init__(Wording(about).tr("New season"), open_season)
        self.cast = _Cast(self._take_list)
        self._readings: dict[str, list[Person]] = {}
        self._listed: list[_Name] = []
        self._listed_earlier: list[Person] = []
        self._shown_reading: str | None = None
        self.title_field = Field("title", tr("Title"))
        subjects = {"mole": tr("who the mole is"), "question": tr("any other question")}
        self.about = Choice("about", tr("About"), subjects, about)
        self.each_line = Choice("each_line", tr("A line has"), {}, None)
        self.episode = Field("episode", tr("Episode"), columns=4)
        self.gone = Field(
            "gone", tr("Already out"), hint=tr("if you start late: in the order that they left")
        )
        self._name_by_name = False
        self.starts_at = self.cast

    def rows(self) -> Rows:
        return [
            [self.each_line],
            [self.cast],
            [self.title_field],
            [self.about],
            [self.episode, self.gone],
            [self.folder],
        ]

    def _take_list(self, pasted: str) -> bool:
        """Lists the people in a paste, if there are several."""
        readings = readings_of(pasted)
        likeliest = next(iter(readings))
        if not 1 < len(names_of(readings[likeliest])) <= 2 * MOST_CANDIDATES:
            return False
        self._listed_earlier = [Person(name, name) for name in self._names]
        self.cast.put("")
        words = {
            "one": tr("one name"),
            "several": tr("several"),
            "job": tr("a job and a name"),
            "other": tr("a name, and the next does not"),
        }
        self._readings = readings
        self.each_line.options = {reading: words[reading] for reading in words if reading in readings}
        self.each_line.chosen = None if is_in_pairs(pasted) and len(readings) > 1 else likeliest
        self._list_names(likeliest)
        self.follow_season()
        return True

    def _list_names(self, reading: str) -> None:
        self._shown_reading = reading
        found = sorted(self._readings[reading], key=lambda person: not person.name)
        people = [*self._listed_earlier, *found][: 2 * MOST_CANDIDATES]
        self._listed = [_Name(number, person) for number, person in enumerate(people, 1)]
        self.cast.hint = tr("any more; ↑ goes to the list")
        self.replace_first_rows(in_pairs(self._listed))

    @property
    def _names(self) -> list[str]:
        return [tidy(field.text) for field in self._listed if field.text] + self.cast.names

    @property
    def _wording(self) -> Wording:
        return Wording(self.about.chosen)

    @property
    def _is_question(self) -> bool:
        return self._wording is Wording.QUESTION

    def align_fields(self) -> None:
        super().align_fields()
        self.cast.is_of_people = not self._is_question
        show(self.each_line, len(self._readings) > 1)
        if self.each_line.chosen not in (None, self._shown_reading):
            self._list_names(self.each_line.chosen)
        for field in (self.episode, self.gone):
            show(field, not self._is_question)
        with suppress(BadValue):
            self.episode.hint = str(len(self._gone) + 1)
        self.title_field.hint = self._wording.tr("My season")

    @property
    def _title(self) -> str:
        return self.title_field.text or self.title_field.hint

    @property
    def _gone(self) -> list[str]:
        return name_list(self.gone.text, Roster(self._names))

    @property
    def _log(self) -> list[Raw]:
        return (
            []
            if self._is_question
            else late_start(read_episode(self.episode.text or self.episode.hint), self._gone)
        )

    def preview(self) -> list[Cell]:
        names = self._names
        count = self._wording.trn("{count} candidate", "{count} candidates", len(names))
        cast = line(bold(count), ": " if names else "", ", ".join(names[: MOST_CANDIDATES + 1]))
        if self._listed:
            cast = line(bold(count), ". ", tr("Correct a name, or empty it to leave it out."))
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
        names = self._names
        self._name_by_name |= len(names) == 1
        if self._name_by_name and self.focused is self.cast and not self.cast.text.endswith(","):
            self.cast.put(f"{self.cast.text}, ")
            return self
        self.start(
            self._title, lambda path: create_season(path, names, self._title, self._wording, self._log)
        )
        return None
