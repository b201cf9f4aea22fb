"""The week between episodes: friends, the next red screen, and the points game."""

from functools import partial

from molehill.analysis.compare import compare
from molehill.language import tr
from molehill.store import edits
from molehill.store.friends import friend_to_store, read_friends
from molehill.tui import keys
from molehill.tui.forms.catalogue import FORMS
from molehill.tui.forms.fields import Field
from molehill.tui.forms.form import SimpleForm
from molehill.tui.forms.menu import Item, Menu
from molehill.tui.forms.panel import Panel
from molehill.tui.screens.season_report import SeasonReport
from molehill.tui.session import Session
from molehill.views import points
from molehill.views.compare import compare_page
from molehill.views.next_out import next_out_page
from molehill.views.page import Section
from molehill.views.words import episode_title

_FRIENDS_KEYS = ("week_poll", "add_friend", "remove_friend")


class WeekScreen(SeasonReport):
    BINDINGS = [*keys.WEEK]
    own_keys = keys.WEEK

    def __init__(self, session: Session, tab: str) -> None:
        first = {"points": "advice"}.get(tab, tab)
        super().__init__(session, episode_title(session.season, session.episode), first)

    def sections(self, height: int) -> list[Section]:
        timeline = self.session.timeline
        friends = read_friends(timeline, self.session.file.path)
        comparison = Section(
            "friends", tr("Compare"), lambda width: compare_page(compare(timeline, friends), width)
        )
        if self.is_question:
            return [comparison]
        return [
            comparison,
            Section("next_out", tr("Who goes home?"), partial(next_out_page, timeline)),
            *points.sections(timeline, friends, height, self.setup.ascii_only),
        ]

    def applies(self, id: str) -> bool:
        return bool(self.session.season.friends) if id == "remove_friend" else super().applies(id)

    def footer_keys(self) -> list[str]:
        elsewhere = ("week_stake", "week_undo") if self.tab == "friends" else (*_FRIENDS_KEYS, "week_undo")
        return [id for id in super().footer_keys() if id not in elsewhere]

    async def open(self, panel: Panel | None) -> None:
        if panel:
            self.session.notice = ""
        self.say(self.session.notice)
        await super().open(panel)

    async def action_enter(self, id: str) -> None:
        await self.open(FORMS[id](self.session))

    def _keep_friends(self, label: str, paths: list[str]) -> None:
        self.session.apply(label, lambda now: edits.set_friends(now, paths))

    async def action_add_friend(self) -> None:
        session = self.session
        field = Field("file", tr("File"), hint=tr("type the path of their season file, or drag it here"))

        def add() -> None:
            path = friend_to_store(field.text, session.timeline, session.file.path)
            self._keep_friends(tr("Added {name}", name=path), [*session.season.friends, path])

        about = tr("It is only read, and never further than what you are viewing.")
        await self.open(SimpleForm(tr("A friend's file"), [field], add, about))

    async def action_remove_friend(self) -> None:
        paths = self.session.season.friends
        items = [
            Item(
                chr(ord("a") + at) if at < 26 else "",
                path,
                partial(
                    self._keep_friends,
                    tr("Removed {name}", name=path),
                    [each for each in paths if each != path],
                ),
            )
            for at, path in enumerate(paths)
        ]
        await self.open(Menu(tr("Stop comparing with"), items))
