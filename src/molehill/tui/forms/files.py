"""The forms that save and export files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from molehill.errors import BadValue
from molehill.language import N_, tr
from molehill.system.disk import create_file
from molehill.system.folders import other_folder, seasons_folder, shown_path, typed_path, unused_path
from molehill.text import Cell
from molehill.tui.forms.fields import Field
from molehill.tui.forms.form import Form, SimpleForm
from molehill.tui.session import Session


class PathField(Field):
    """A field for the path of a file or a folder."""

    def __init__(self, path: Path | None = None, hint: str = "", name: str = "file", label: str = "") -> None:
        super().__init__(name, label or tr("File"), shown_path(path) if path else "", hint)

    @property
    def path(self) -> Path:
        if not self.text:
            raise BadValue(tr("Type the file's path."))
        return typed_path(self.text).absolute()


def write_file(
    title: str, suggested: Path, content: Callable[[], bytes], show_notice: Callable[[Cell], None]
) -> Form:
    """The form that asks where to write `content`."""
    field = PathField(suggested)

    def act() -> None:
        if suggested.suffix == ".png" and field.path.suffix.lower() != ".png":
            raise BadValue(tr("A chat only shows the picture if its name ends in .png."))
        create_file(field.path, content())
        show_notice(tr("Wrote {file}", file=shown_path(field.path)))

    return SimpleForm(title, [field], act, verb=N_("write"))


def export_folder(session: Session) -> Path:
    return seasons_folder() if session.file.is_example else session.file.path.absolute().parent


def export(session: Session, format_name: str) -> Form:
    """The form that exports the odds on view."""
    from molehill.views.exports import SUFFIXES, export_bytes

    wording, episode = session.season.wording, session.episode
    name = wording.tr("{season} episode {episode}", season=session.file.path.stem, episode=episode)
    return write_file(
        wording.tr("Export up to episode {episode}", episode=episode),
        unused_path(export_folder(session), name, SUFFIXES[format_name]),
        lambda: export_bytes(session.timeline, format_name),
        partial(setattr, session, "notice"),
    )


def save_as(session: Session) -> Form:
    """The form that goes on in another file. If the seasons folder refuses, it suggests another."""
    file = session.file
    is_refused = file.unsaved and (file.is_example or file.path.absolute().parent == seasons_folder())
    folder = other_folder() if is_refused else seasons_folder()
    field = PathField(unused_path(folder, file.path.stem))

    def act() -> None:
        file.save_as(field.path)
        session.view(session.episode)
        session.notice = ""
        session.announce_copy()

    about = tr("Molehill goes on in the new file, and leaves the old one as it is.")
    return SimpleForm(tr("Save elsewhere"), [field], act, about)
