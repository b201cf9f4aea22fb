"""The line for a stake. It starts from the advice, and the arrows choose which test the stake is for."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from molehill.analysis.points.staking import Staking
from molehill.language import N_, tr
from molehill.lines.vocabulary import word
from molehill.season.entries import Stake
from molehill.store.lines.scenes import LogPlace
from molehill.text import Cell, dim
from molehill.tui.editing import Trial
from molehill.tui.forms.entries.entry import most_used
from molehill.tui.forms.line.new import LineForm
from molehill.tui.session import Session
from molehill.views.points.stakes import for_which_test, risk_words, why_advised

Occasion = Literal["next", "the other", "last test"]


class StakeLine(LineForm):
    """The line with "stake" chosen, and with the advice as its first text."""

    def __init__(self, session: Session) -> None:
        self._occasion: Occasion = "next"
        super().__init__("stake", session)
        self.arrows = N_("which test") if self._occasions[1:] else ""

    @cached_property
    def _occasions(self) -> list[Occasion]:
        """What a stake can be for. With three or four left, either a test or the reveal may come next."""
        now = self.session.log_place()
        test = now.staking("").test
        possible: dict[Occasion, bool] = {
            "next": True,
            "the other": bool(test and test.may_be_final),
            "last test": now.just_before_the_last_test is not None,
        }
        return [each for each in possible if possible[each]]

    @property
    def log_place(self) -> LogPlace:
        usual = super().log_place
        return (self.is_late and usual.just_before_the_last_test) or usual

    def _staking(self, player: str = "") -> Staking:
        staking = self.log_place.staking(player)
        if self._occasion == "next":
            return staking
        return staking._replace(
            is_for_the_reveal=self._occasion == "the other" and not staking.is_for_the_reveal
        )

    def suggested_text(self) -> str:
        """The advice. There is none for a test whose result is known."""
        if self.is_late or not (advice := self._staking().advice()):
            return ""
        largest_first = sorted(advice, key=lambda name: -advice[name])
        stakes = [f"{name} {advice[name]}" for name in largest_first if advice[name]]
        return ", ".join(stakes) or word("nothing")

    def own_words(self, value: str) -> tuple[str, Sequence[str]]:
        entries = self.session.timeline.season.entries
        players = most_used(entry.by for _, entry in entries if isinstance(entry, Stake))
        return value.partition(f" {word('by')} ")[2], [
            *players,
            *(each.name for each in self.log_place.friends),
        ]

    def preview(self) -> list[Cell]:
        return [
            *super().preview(),
            "" if self.field.text else for_which_test(self.log_place, self._staking()),
        ]

    def remark(self, trial: Trial) -> Cell:
        if not isinstance(stake := trial.steps[0].entry, Stake):
            return super().remark(trial)
        staking = self._staking(stake.by)
        parts = [for_which_test(self.log_place, staking), risk_words(staking, stake.points)]
        if self.field.value == self.first_text:
            parts += [tr("This is the advice: type over it if you like."), why_advised(staking)]
        return dim(" ".join(filter(None, parts)))

    def action_adjust(self, by: int) -> None:
        occasions, was_advice = self._occasions, self.field.value == self.first_text
        self._occasion = occasions[(occasions.index(self._occasion) - by) % len(occasions)]
        self.is_late = self._occasion == "last test"
        self.first_text = self.suggested_text()
        if was_advice:
            self.field.put(self.first_text)
            self.field.select_all()
        self.follow_season()
