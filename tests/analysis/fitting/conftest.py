import random
from itertools import product

import pytest
from made_up import TWELVE, entry, season_data


def _simulate(seed, *, insight=0.6, losing=3.0, protection=0.25, kinds=("answer", "money", "jokers")):
    """Eight candidates. Each week a lost innocent finds the mole by chance `insight` ÷ 3, and is then safer.

    The mole is `losing` times as likely as others to lose money. A joker multiplies a risk by `protection`.
    """
    dice = random.Random(seed)
    cast = TWELVE[:8]
    playing, mole, knowing, log = list(cast), dice.choice(cast), set(), []
    for episode in range(1, 6):
        knowing |= {name for name in playing if name != mole and dice.random() < insight / 3}
        for kind, name in product([kind for kind in ("suspicion", "answer") if kind in kinds], playing):
            suspect = mole if name in knowing else dice.choice([other for other in playing if other != name])
            log.append(entry(kind, episode, by=name, who=suspect))
        for _ in range(2 * ("money" in kinds)):
            loser = dice.choices(playing, [losing if name == mole else 1 for name in playing])
            log.append(entry("money", episode, amount=-250, who=loser))
        jokers = dict.fromkeys(dice.sample(playing, 2), 1) if "jokers" in kinds else {}
        risks = [
            (name != mole) * (0.1 if name in knowing else 1) * protection ** jokers.get(name, 0)
            for name in playing
        ]
        playing.remove(out := dice.choices(playing, risks)[0])
        log.append(entry("test", episode, out=out, jokers=jokers))
    return season_data(*log, entry("reveal", 6, who=mole), candidates=cast)


@pytest.fixture
def simulate():
    """Makes the data of a finished season in which the facts do mean something."""
    return _simulate
