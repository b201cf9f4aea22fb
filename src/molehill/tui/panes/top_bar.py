"""The top line: the season, the episode on view, the pot, and whether all is saved."""

from rich.text import Text

from molehill.analysis.record import has_money, pot
from molehill.language import tr
from molehill.text import bold, dim, fit, line, styled
from molehill.tui.session import Session
from molehill.tui.widgets.drawing import Drawing, clickable
from molehill.views.words import episode_title, money


class TopBar(Drawing):
    """One line, with the episode in the middle as long as the title leaves room."""

    def __init__(self, session: Session) -> None:
        super().__init__(classes="bar")
        self.session = session

    def draw(self, width: int, height: int) -> list[Text]:
        episode, state = self._episode(), line(self._pot(), self._state(), " ")
        title = line(styled(" Molehill", "accent bold"), dim(" · "), self.session.season.title)
        room = width - episode.cell_len
        if title.cell_len + state.cell_len + 2 > room:
            title = line(" ", self.session.season.title)
        left = min(max(room // 2, title.cell_len + 1), room - state.cell_len - 1)
        return [line(fit(title, left - 1), " ", episode, fit(state, room - left, ">"))]

    def _episode(self) -> Text:
        season, episode = self.session.season, self.session.episode
        last = season.last_episode
        if not episode:
            words = season.wording.tr("Before the show")
        elif episode > last:
            words = episode_title(season, episode)
        else:
            words = tr("{episode} of {last}", episode=episode_title(season, episode), last=last)
        return line(
            clickable(dim(" ◂ " if episode else "   "), "screen.episode(-1)"),
            bold(words),
            clickable(dim(" ▸ " if episode <= last or not season.reveal else "   "), "screen.episode(1)"),
        )

    def _pot(self) -> Text:
        season = self.session.timeline.season
        if not has_money(season):
            return Text()
        return line(tr("pot {amount}", amount=money(pot(season), season.currency)), "  ")

    def _state(self) -> Text:
        file, problems = self.session.file, self.session.problems
        if file.unsaved:
            alarm = tr("NOT SAVED")
        elif problems:
            number = problems[0].line
            alarm = tr("PROBLEM ON LINE {line}", line=number) if number else tr("FILE PROBLEM")
        elif damage := file.damage:
            are_gone = damage.is_another_season or (damage.entries and not damage.are_replaced)
            alarm = tr("ENTRIES GONE") if are_gone else tr("CHANGES UNDONE")
        else:
            return dim(tr("example") if file.is_example else tr("saved"))
        return styled(f" {alarm} ", "bad bold reverse")
