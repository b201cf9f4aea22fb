"""The week between episodes: friends, the next red screen, and the points game."""

from collections.abc import Callable
from functools import partial

from molehill.analysis.friends.compare import compare
from molehill.analysis.points.next_out import next_test
from molehill.language import tr, trn
from molehill.store.friends import friend_to_store, path_of, read_friends
from molehill.store.lines.facts import facts_from
from molehill.store.text import edits
from molehill.system.folders import unused_path
from molehill.tui import keys
from molehill.tui.editing import add_draft
from molehill.tui.forms.catalogue import FORMS
from molehill.tui.forms.fields import Field
from molehill.tui.forms.files import export_folder, write_file
from molehill.tui.forms.form import SimpleForm
from molehill.tui.forms.menu import Item, Menu
from molehill.tui.forms.panel import Panel
from molehill.tui.screens.reports.report import SeasonReport
from molehill.tui.session import Session
from molehill.views.friends import compare_page
from molehill.views.page import Section
from molehill.views.points import game
from molehill.views.points.game import standings_png, standings_text
from molehill.views.points.next_out import next_out_page

_FRIENDS_KEYS = ("week_poll", "add_friend", "remove_friend", "take_facts")
_POINTS_KEYS = ("week_stake", "copy_standings", "export_standings")


class WeekScreen(SeasonReport):
    """Compares with friends, and keeps the points game. The tab "points" is the game's most useful one."""

    BINDINGS = [*keys.WEEK]
    own_keys = keys.WEEK

    def __init__(self, session: Session, tab: str) -> None:
        if tab == "points":
            # There is advice only while a test is to come.
            tab = "advice" if next_test(session.timeline) else "standings"
        super().__init__(session, tab)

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
            *game.sections(timeline, friends, height, self.setup.ascii_only),
        ]

    def applies(self, id: str) -> bool:
        needs_a_file = id in ("remove_friend", "take_facts")
        return super().applies(id) and (bool(self.session.season.friends) or not needs_a_file)

    def footer_keys(self) -> list[str]:
        elsewhere = (*(_POINTS_KEYS if self.tab == "friends" else _FRIENDS_KEYS), "week_undo")
        return [id for id in super().footer_keys() if id not in elsewhere]

    async def open(self, panel: Panel | None) -> None:
        if panel:
            self.session.notice = ""
        self.show_notice(self.session.notice)
        await super().open(panel)

    async def action_enter(self, id: str) -> None:
        await self.open(FORMS[id](self.session))

    async def make_way_for_a_paste(self) -> None:
        if not self.is_question:
            await self.action_enter("stake")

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

    async def _ask_which_friend(self, title: str, act: Callable[[str], None]) -> None:
        items = [
            Item(chr(ord("a") + at) if at < 26 else "", path, partial(act, path))
            for at, path in enumerate(self.session.season.friends)
        ]
        await self.open(Menu(title, items))

    async def action_remove_friend(self) -> None:
        def remove(path: str) -> None:
            others = [each for each in self.session.season.friends if each != path]
            self._keep_friends(tr("Removed {name}", name=path), others)

        await self._ask_which_friend(tr("Stop comparing with"), remove)

    async def action_take_facts(self) -> None:
        if len(paths := self.session.season.friends) > 1:
            await self._ask_which_friend(tr("Take over the facts of"), self._take_facts)
            return
        with self.showing_errors():
            self._take_facts(paths[0])
            self.show_notice(self.session.notice)

    def _take_facts(self, written: str) -> None:
        session = self.session
        session.refresh()
        path, is_watched = path_of(written, session.file.path), session.episode < session.progress.episode
        draft = facts_from(path, session.file.snapshot, session.timeline.season, session.episode, is_watched)
        count = sum(len(outcome.added) for outcome in draft.outcomes)
        label = trn(
            "Took over {count} fact from {name}", "Took over {count} facts from {name}", count, name=written
        )
        add_draft(session, label, draft)

    async def action_copy_standings(self) -> None:
        timeline = self.session.timeline
        text = standings_text(timeline, read_friends(timeline, self.session.file.path))
        await self.copy(text, "molehill export --standings")

    async def action_export_standings(self) -> None:
        session, timeline = self.session, self.session.timeline
        name = tr("{season} standings {episode}", season=session.file.path.stem, episode=session.episode)
        form = write_file(
            tr("Standings"),
            unused_path(export_folder(session), name, ".png"),
            lambda: standings_png(timeline, read_friends(timeline, session.file.path)),
            partial(setattr, session, "notice"),
        )
        await self.open(form)
