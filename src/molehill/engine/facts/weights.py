"""The numbers that give observed facts their weight. docs/forecast.md explains each."""

from typing import NamedTuple


class Weights(NamedTuple):
    """All are natural logs of a factor. The defaults make every fact count for nothing.

    `answer_late` serves suspicions too.
    """

    answer: float = 0.0
    answer_late: float = 0.0
    answer_failed: float = 0.0
    suspicion: float = 0.0
    suspicion_failed: float = 0.0
    money_won: float = 0.0
    money_lost: float = 0.0
    money_lost_helping: float = 0.0
    joker: float = 0.0
    ceiling: float = 1.0
