"""Made by `molehill backtest FILE… --module` from 12 seasons. Do not edit: see docs/forecast.md.

The numbers that ship were fitted on Wie is de Mol?, as recorded by Haico Dorenbos for the Moldel
(github.com/Multifacio/Moldel).
"""

from molehill.engine.facts.weights import Weights

FITTED = Weights(
    answer=-0.08,
    answer_late=4.57,
    answer_failed=-0.88,
    money_won=-0.07,
    money_lost=0.17,
    money_lost_helping=0.39,
    joker=0.68,
    ceiling=1.65,
)
