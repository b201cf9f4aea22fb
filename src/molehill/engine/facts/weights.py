"""The numbers that give answers, money and jokers their weight. docs/forecast.md explains each."""

from typing import NamedTuple


class Weights(NamedTuple):
    """All are natural logs of a factor. The defaults make every fact count for nothing."""

    answer: float = 0.0
    answer_late: float = 0.0
    answer_failed: float = 0.0
    money_won: float = 0.0
    money_lost: float = 0.0
    money_lost_helping: float = 0.0
    joker: float = 0.0
    ceiling: float = 1.0

    @property
    def of_answers(self) -> tuple[float, float, float]:
        return self.answer, self.answer_late, self.answer_failed

    @property
    def of_money(self) -> tuple[float, float, float]:
        return self.money_won, self.money_lost, self.money_lost_helping
