"""Made by `molehill backtest FILE… --module` from 18 seasons. Do not edit: see docs/forecast.md.

The numbers that ship were fitted on Wie is de Mol?, as recorded by Haico Dorenbos, Lennart Klein and
wiewasdemol.nl, whose suspicions were collected by Jesse van Elteren and Bob Luursema.
"""

from molehill.engine.facts.weights import Weights

FITTED = Weights(
    answer=-0.08,
    answer_late=4.48,
    answer_failed=-0.87,
    suspicion=-0.35,
    suspicion_failed=-0.44,
    money_won=-0.08,
    money_lost=0.15,
    money_lost_helping=0.39,
    joker=0.91,
    ceiling=1.73,
)
