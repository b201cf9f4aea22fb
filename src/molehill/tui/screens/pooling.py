"""The viewer's other finished seasons, for the pooled review and for learning."""

from collections.abc import Callable

from molehill.language import listed, tr, trn
from molehill.store.library import mark_watched, unwatched_seasons
from molehill.tui.forms.menu import Item, Menu
from molehill.tui.session import Session


def ask_about_unwatched(session: Session, on_yes: Callable[[], None]) -> Menu | None:
    """They count only once the viewer has seen their reveal, in the app or by saying so here."""
    seasons = unwatched_seasons(session.file.snapshot)

    def count_them() -> None:
        for season in seasons:
            mark_watched(season)
        on_yes()

    question = trn(
        "{titles} is left out, as it could be spoilt. Have you watched it to the end?",
        "{titles} are left out, as they could be spoilt. Have you watched them all to the end?",
        len(seasons),
        titles=listed([season.title for season in seasons]),
    )
    choices = [Item("y", tr("yes, count that too"), count_them), Item("n", tr("no"))]
    return Menu(tr("Spoiler"), choices, question) if seasons else None
