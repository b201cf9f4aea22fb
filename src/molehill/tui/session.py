"""An open season with its changes: applying, undoing and redoing them, and saying what was done."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from molehill.errors import MolehillError, Problem, SeasonError
from molehill.language import tr, trn
from molehill.store.loading import Snapshot
from molehill.store.spoilers import (
    Progress,
    changes_events,
    events_logged,
)
from molehill.store.text.document import Document
from molehill.store.text.edits import Edit
from molehill.system.folders import shown_path
from molehill.text import dim, line, styled
from molehill.tui.season_view import SeasonView


class Session(SeasonView):
    """The view of a season that the forms change. No change touches or gives away an unwatched part."""

    # How many changes there were to undo when `named_task` was named.
    _named_after = -1

    def apply(self, label: str, edit: Edit) -> None:
        """Makes a change, which `label` words as in "Deleted Bo ×2". Raises MolehillError."""
        before = self.file.snapshot

        def as_watched(now: Snapshot) -> Document:
            nonlocal before
            before, unwatched = now, self.progress.unwatched(now.season.until(self.episode))
            document = edit(now._replace(unwatched=tuple(unwatched)))
            # Refusing only the events that clash with the hidden ones would tell what those are.
            if unwatched and changes_events(now.document, document):
                raise MolehillError(self._watch_first)
            return document

        with self._changing():
            self.file.apply(label, as_watched)
            self._count_as_seen(since=before)
            self._set_notice(label)

    def restore(self, content: bytes, label: str) -> None:
        """Puts a kept version back, as a change that can be undone."""
        with self._changing():
            self.file.restore(label, content)
            self._set_notice(label)

    def name_task(self, task: str) -> None:
        """Sets the task of the next entries. Until one follows, that is a step to undo too."""
        self.named_task, self._named_after = task, len(self.file.done)

    def undo(self) -> str:
        """Takes back the last step, and says which. Raises MolehillError."""
        undone = tr("Undone: {change}")
        if self.named_task and self._named_after == len(self.file.done) and not self.file.damage:
            message = undone.format(change=tr("Task: {task}", task=self.named_task))
            self.named_task, self.notice = None, f"{message}."
            return message
        message = self._reverse(self.file.undo, undone, "undo", way_back="redo")
        if count := self.file.left_behind:
            self._warn(trn("{count} change no longer fits.", "{count} changes no longer fit.", count))
        elif self.file.may_lack_more:
            self._warn(tr("That save was from long ago, so older edits and deletions may stay undone."))
        return message

    def redo(self) -> str:
        """Makes the last undone change again, and says which. Raises MolehillError."""
        return self._reverse(self.file.redo, tr("Redone: {change}"), "redo", way_back="undo")

    def announce_copy(self) -> None:
        """Remembers the file that the season has gone on in, and adds it to the notice."""
        self.remember()
        where = tr("Your copy is {file}", file=shown_path(self.file.path))
        self.notice = line(self.notice, " ", where) if self.notice else where

    @property
    def where_versions_are(self) -> str:
        return tr("{keys} has the file as it was.", keys=self.keymap.keys_for("menu", "versions"))

    def _reverse(self, reverse: Callable[[], str], sentence: str, key: str, way_back: str) -> str:
        """Runs the file's undo or redo, and gives `sentence` with the label of that change."""
        try:
            with self._changing():
                message = sentence.format(change=reverse())
                self._set_notice(message, way_back)
        except MolehillError as error:
            if not self.file.is_stuck:
                raise
            hint = tr("{key} again passes over this step.", key=self.keymap.keys_for(key))
            raise MolehillError(str(error), f"{hint} {self.where_versions_are}") from None
        return message

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Reads the file afresh before a change, and brings the view up to date after it."""
        self.refresh()
        path = self.file.path
        try:
            yield
        except SeasonError as error:
            raise MolehillError(self._refusal(error.problems[0])) from None
        finally:
            self.view(self.episode)
        if self.file.path != path:
            self.announce_copy()
        elif self.progress != self._remembered:
            self.remember()

    def _set_notice(self, message: str, way_back: str = "undo") -> None:
        how = tr("{key} undoes it.") if way_back == "undo" else tr("{key} redoes it.")
        self.notice = line(f"{message}. ", dim(how.format(key=self.keymap.keys_for(way_back))))

    def _warn(self, words: str) -> None:
        self.notice = line(styled(f"{words} {self.where_versions_are} ", "warn"), self.notice)

    def _count_as_seen(self, since: Snapshot) -> None:
        """Adds what the viewer has just logged, and the episode that it is in, to their progress."""
        logged = events_logged(since, self.file.snapshot, self.progress)
        episode = max(self.progress.episode, min(self.episode, self.season.last_episode))
        self.progress = Progress(episode, self.progress.seen | logged)

    @property
    def _watch_first(self) -> str:
        words = tr("The file has more of this episode than you have seen. {key} shows it; do that first.")
        return words.format(key=self.keymap.keys_for("later_episode"))

    def _refusal(self, problem: Problem) -> str:
        """Why a change was not made, without a word about what is not on view."""
        if problem.episode is None:
            return tr("Not done: {problem}", problem=problem.message)
        if problem.episode == self.episode and self.has_unwatched:
            return self._watch_first
        if problem.episode > self.episode:
            return tr("Not done, as it would break an entry in a later episode. View the last to see which.")
        return tr(
            "Not done, as it would break another entry ({entry}): {cause}",
            entry=problem.entry,
            cause=problem.cause,
        )
