"""What stands in the place of a form while none is open: trouble, a notice, and what to do next."""

from collections.abc import Iterator

from rich.text import Text
from textual.geometry import Size

from molehill.analysis.slips import is_waiting
from molehill.engine.steps import Step
from molehill.language import listed, tr, trn
from molehill.store.library import opening_comment
from molehill.store.saving.losses import Damage
from molehill.store.saving.season_file import SeasonFile
from molehill.system.folders import shown_path
from molehill.text import Cell, bold, clip, dim, fill, line, styled, wrap
from molehill.tui import keys
from molehill.tui.session import Session
from molehill.tui.widgets.drawing import Drawing, clickable, set_titles
from molehill.views.entries import describe, details
from molehill.views.explaining.doubts import effect_words
from molehill.views.odds.table import gap_words, holdings_key

_ROWS_OF_A_TALL_SCREEN = 30


class EvidencePane(Drawing):
    """Shows the paragraphs, and fills the rest with the latest about the highlighted candidate."""

    def __init__(self, session: Session) -> None:
        super().__init__("evidence", "framed")
        self.session = session
        self.is_ready = False
        # The entry that is highlighted in the log, while that has the focus.
        self.entry: Step | None = None
        self._wrapped: dict[int, list[Text]] = {}

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 5 if viewport.height < _ROWS_OF_A_TALL_SCREEN else 7

    def redraw(self) -> None:
        self._wrapped = {}
        super().redraw()

    def follow_highlight(self) -> None:
        """Redraws after only the highlighted candidate has changed, so the paragraphs can stay."""
        super().redraw()

    def draw(self, width: int, height: int) -> list[Text]:
        if not self.is_ready:
            return []
        session, words = self.session, EvidenceWords(self.session)
        if width not in self._wrapped:
            set_titles(self, tr("Task: {task}", task=session.task) if session.task else tr("Evidence"))
            self._wrapped[width] = [
                part for each in words.paragraphs(self.entry) if each for part in wrap(each, width)
            ]
        if len(lines := self._wrapped[width]) > height:
            return [*lines[: height - 1], clip(line(lines[height - 1], " …"), width)]
        return lines + words.latest_about(session.highlighted, width, height - len(lines))


class EvidenceWords:
    """Writes the text of the evidence pane."""

    def __init__(self, session: Session) -> None:
        self.session = session

    def paragraphs(self, highlighted: Step | None) -> Iterator[Cell]:
        """All that there is to say, the most pressing first. Some are empty."""
        yield from self._trouble()
        yield self.session.notice
        if self.session.has_unwatched and self.session.watches_along:
            yield fill(tr("{key} shows how this episode ends."), "accent", key=self._key("later_episode"))
        elif self.session.has_unwatched:
            words = tr("The file goes on past where you stopped. {key} shows the rest of this episode.")
            yield fill(words, "warn", key=self._key("later_episode"))
        if highlighted:
            yield from self._entry_in_full(highlighted)
        elif not self.session.problems:
            yield from self._advice()

    def _key(self, *ids: str) -> Text:
        """The keys for these actions in turn. A click runs the last."""
        pressed = styled(self.session.keymap.keys_for(*ids), "accent bold")
        return clickable(pressed, f"screen.{keys.ALL[ids[-1]].action.removeprefix('screen.')}")

    def _trouble(self) -> Iterator[Cell]:
        file, problems = self.session.file, self.session.problems
        if file.damage:
            way_out = tr("{undo} puts back what went; {dismiss} accepts it.")
            loss = styled(" ".join(_what_went(file.damage)), "bad bold")
            yield line(loss, " ", fill(way_out, undo=self._key("undo"), dismiss=self._key("dismiss")))
        if file.has_leftovers:
            words = tr(
                "Changes from last time are not in the file. {versions} has them at ★; {dismiss} closes this."
            )
            yield fill(words, "bad", versions=self._key("menu", "versions"), dismiss=self._key("dismiss"))
        if file.unsaved:
            elsewhere = fill(tr("{key} saves elsewhere."), key=self._key("menu", "save_as"))
            yield line(styled(_what_waits(file), "bad"), " ", elsewhere)
        if file.clash:
            overruled = trn(
                "An edit to the file overruled {count} change of yours.",
                "An edit to the file overruled {count} changes of yours.",
                file.clash.changes,
            )
            yield styled(overruled, "bad")
            if file.clash.copy:
                yield tr("Your side is in {file}", file=shown_path(file.clash.copy))
            else:
                yield tr("Your side is among the versions.")
        if problems and not file.path.exists():
            words = tr("The file is gone. {key} brings it back.")
            yield fill(words, "bad", key=self._key("menu", "versions"))
        elif problems:
            number, message = problems[0].line, problems[0].message
            words = tr("Line {line}: {problem}") if number else tr("In the file: {problem}")
            yield styled(words.format(line=number, problem=message), "bad")
            way_out = tr("{edit} edits the file, {problems} lists all.")
            yield fill(way_out, edit=self._key("editor"), problems=self._key("menu", "problems"))
        yield from (styled(warning, "warn") for warning in file.warnings)

    def _entry_in_full(self, step: Step) -> Iterator[Cell]:
        session, entry = self.session, step.entry
        yield bold(session.gist(entry))
        yield from (words[:1000] for words in details(entry, session.season))
        if entry.reveals_mole:
            yield fill(tr("{key} shows who it is."), key=self._key("edit"))
        if not session.odds_are_hidden:
            yield effect_words(session.timeline, step)

    def _advice(self) -> Iterator[Cell]:
        session, season = self.session, self.session.timeline.season
        if session.at_face_value:
            words = tr("These may be far too sure. {key} shows the chance to bet on.")
            yield fill(words, "warn", key=self._key("face_value"))
        elif not session.odds_are_hidden:
            yield clickable(styled(gap_words(session.timeline), "warn"), "screen.face_value")
        if season.sets and (waiting := [name for _, entry in season.entries for name in entry.waiting_for]):
            sets = listed([f"“{name}”" for name in dict.fromkeys(waiting)])
            key = self._key("menu", "settings", "sets")
            yield fill(tr("Waiting for {sets}: {key}"), "warn", sets=sets, key=key)
        if slips := [slip for slip in session.derived.slips if not is_waiting(slip, season)]:
            count = trn("{count} likely slip in the file:", "{count} likely slips in the file:", len(slips))
            yield line(styled(count, "warn"), " ", self._key("menu", "problems"))
        yield "" if session.has_unwatched else self._next_step()
        yield from self._recap()
        yield dim(holdings_key(session.timeline))
        if session.file.is_example:
            yield dim(opening_comment(session.file.snapshot.document.pieces[0]))
        elif not season.log:
            yield dim(tr("Kept in {file}", file=shown_path(session.file.path.absolute())))

    def _recap(self) -> Iterator[Cell]:
        """The recap, from a test until the next episode has its first entry."""
        session, timeline = self.session, self.session.last_played
        is_due = timeline.season.has_ended(timeline.episode) and session.episode <= timeline.episode + 1
        if is_due and not (session.odds_are_hidden or timeline.season.is_question):
            from molehill.views.explaining.recap import recap

            title = line(styled(tr("Recap"), "accent"), " ", self._key("menu", "recap"))
            yield line(title, ": ", " ".join(recap(timeline)))

    def _next_step(self) -> Cell:
        session, season = self.session, self.session.timeline.season
        is_over = session.episode < session.season.last_episode or season.has_ended(session.episode)
        if season.reveal and not season.is_question:
            words = tr("The reveal is logged, and kept off this screen. {review} scores your season.")
        elif is_over:
            words = season.wording.tr("{later} goes on to episode {episode}.")
        else:
            words = season.wording.tr(
                "Press {line}, and type what you see: “ann suspects bo”, “bo lost 500”, “cy out”."
            )
        return fill(
            words,
            later=self._key("later_episode"),
            clue=self._key("suspicious"),
            clears=self._key("clears"),
            line=self._key("line"),
            looked=self._key("more", "exit"),
            review=self._key("menu", "review"),
            episode=session.episode + 1,
        )

    def latest_about(self, name: str, width: int, height: int) -> list[Text]:
        """The latest entries that name a candidate, as many as fit."""
        found: list[Text] = []
        for step in reversed(self.session.timeline.steps):
            if len(found) >= height - 2:
                break
            entry = step.entry
            if (entry.moves_odds or entry.note) and not entry.reveals_mole and name in entry.named():
                row = line(dim(f"{entry.episode} "), describe(entry, self.session.season))
                found.append(clip(row, width))
        return [Text(), styled(tr("Lately about {name}", name=name), "accent"), *found] if found else []


def _what_went(damage: Damage) -> Iterator[str]:
    """The sentences that say what an outside save removed."""
    if damage.is_another_season:
        yield tr("A save outside Molehill put a season with another cast in this file.")
    elif damage.entries and damage.are_replaced:
        yield trn(
            "A save outside Molehill replaced {count} entry that you logged here by another.",
            "A save outside Molehill replaced {count} entries that you logged here by others.",
            damage.entries,
        )
    elif damage.entries:
        yield trn(
            "A save outside Molehill removed {count} entry.",
            "A save outside Molehill removed {count} entries.",
            damage.entries,
        )
    if damage.undoes_more and damage.entries:
        yield tr("It undid other changes too.")
    elif damage.undoes_more:
        yield tr("A save outside Molehill undid your latest changes.")


def _what_waits(file: SeasonFile) -> str:
    """The sentence about changes that could not be saved."""
    if file.waiting_is_kept:
        return trn(
            "Not saved: {reason}. {count} change is kept here.",
            "Not saved: {reason}. {count} changes are kept here.",
            file.unsaved,
            reason=file.save_error,
        )
    return trn(
        "Not saved: {reason}. {count} change is only in memory: closing loses it.",
        "Not saved: {reason}. {count} changes are only in memory: closing loses them.",
        file.unsaved,
        reason=file.save_error,
    )
