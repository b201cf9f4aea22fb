"""The forms that start, save and export files."""

from collections.abc import Callable
from pathlib import Path

from molehill.season.names import split_cast
from molehill.store.disk import create_file
from molehill.store.new_season import create_season
from molehill.store.places import seasons_folder, shown_path, unused_path
from molehill.text import Line, Span, bold, counted, dim, line
from molehill.tui.forms.fields import Text
from molehill.tui.forms.form import Form, Outcome, Question, Rows
from molehill.tui.session import Session


def path_in(field: Text) -> Path:
    """A path that is dragged into a terminal arrives in quotes."""
    if not field.text:
        raise ValueError("Type the file's path.")
    try:
        return Path(field.text.strip("'\"")).expanduser().absolute()
    except RuntimeError:
        raise ValueError("There is no such home folder. Start the path with ~/ for your own.") from None


def write_file(
    title: str, suggested: Path, content: Callable[[], bytes], say: Callable[[Line], None]
) -> Form:
    field = Text("File", shown_path(suggested))

    def act() -> None:
        create_file(path_in(field), content())
        say(line("Wrote ", shown_path(path_in(field))))

    return Question(title, [field], act, verb="write")


def export(session: Session, format_name: str) -> Form:
    from molehill.views.exports import export_bytes

    file = session.file
    folder = seasons_folder() if file.is_example else file.path.absolute().parent
    suggested = unused_path(folder, f"{file.path.stem} episode {session.episode}", f".{format_name}")

    def say(notice: Line) -> None:
        session.notice = notice

    return write_file(
        f"Export up to episode {session.episode}",
        suggested,
        lambda: export_bytes(session.charts, format_name),
        say,
    )


def save_as(session: Session) -> Form:
    file = session.file
    folder = (
        Path.home() if file.unsaved and file.path.absolute().parent == seasons_folder() else seasons_folder()
    )
    field = Text("File", shown_path(unused_path(folder, file.path.stem)))

    def act() -> None:
        file.save_as(path_in(field))
        session.view(session.episode)
        session.notice = []
        session.moved_house()

    return Question(
        "Save elsewhere", [field], act, "Molehill goes on in the new file, and leaves the old one as it is."
    )


class NewSeasonForm(Form):
    """Takes a whole list at once, or a name at a time with Enter after each and once more at the end."""

    title = "New season"
    verb = "start"

    def __init__(self, open_season: Callable[[Path], None]) -> None:
        super().__init__()
        self._open = open_season
        self.cast = Text("Cast", hint="type or paste the names, with commas or on separate lines")
        self.cast.line_break = ", "
        self.name = Text("Title", hint="My season")
        self._name_by_name = False

    def rows(self) -> Rows:
        return [[self.cast], [self.name]]

    def _path(self) -> Path:
        return unused_path(seasons_folder(), self.name.text or self.name.hint)

    def preview(self) -> list[Line]:
        names = split_cast(self.cast.value)
        cast = line(bold(counted(len(names), "candidate")), ": " * bool(names), ", ".join(names[:101]))
        how = (
            Span("Type the next name, or press Enter again to start.", "accent")
            if self._name_by_name
            else None
        )
        return [cast, line(how or dim(f"It will be kept in {shown_path(self._path())}"))]

    def submit(self) -> Outcome:
        names = split_cast(self.cast.value)
        self._name_by_name |= len(names) == 1
        if self._name_by_name and self.focused is self.cast and not self.cast.text.endswith(","):
            self.cast.set(f"{self.cast.text}, ")
            return self
        path = self._path()
        create_season(path, names, self.name.text or self.name.hint)
        self._open(path)
        return None
