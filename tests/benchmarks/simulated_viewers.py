"""What caution costs a viewer who is right, and what learning recovers from one who is not."""

import sys
from dataclasses import replace
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from made_up import viewers_season

from molehill.analysis.scoring.learn import learn
from molehill.analysis.scoring.review import review

SEASONS = 2000
THIRD = {"overstated": 1 / 3}
# The powers to which each states the true ratios, and the [trust] that they have written.
VIEWERS = {
    "overstates every clue threefold, with no trust written": ({"overstated": 3}, {}),
    "the same, with the true trust written": ({"overstated": 3}, THIRD),
    "overstates one tag of two, with no trust written": ({"overstated": 3, "right": 1}, {}),
    "the same, with the true trust written for that tag": ({"overstated": 3, "right": 1}, THIRD),
    "the same, for both tags": ({"overstated": 3, "right": 1}, THIRD | {"right": 1}),
}


def report(viewer, seasons):
    chance, face_value = [], []
    for season in seasons:
        result = review([season])
        chance.append(result.chance.bits)
        face_value.append(result.face_value.bits)
    even, bits = result.chance.even_bits, [sum(each) / len(each) for each in (chance, face_value)]
    kept = f"{(even - bits[0]) / (even - bits[1]):.0%}" if bits[0] >= bits[1] else "more than all"
    print(f"| {viewer} | {bits[0]:.2f} | {bits[1]:.2f} | {even:.2f} | {kept} |", flush=True)


if __name__ == "__main__":
    random = Random(2)
    print("| viewer | the chance | face value | an even guess | gain kept |\n|---|--:|--:|--:|--:|")
    for tests in (True, False):
        viewer = "is right" if tests else "is right, and nobody ever leaves"
        report(viewer, (viewers_season(random, 10, tests=tests) for _ in range(SEASONS)))
    lessons = learn([viewers_season(random, 20, {"overstated": 3, "right": 1}) for _ in range(200)])
    for viewer, (stated, trust) in VIEWERS.items():
        random = Random(3)
        report(viewer, (replace(viewers_season(random, 10, stated), trust=trust) for _ in range(SEASONS)))
    for tag, lesson in lessons.items():
        print(f"The tag that is {tag}: trust {lesson.trust:.2f} ({lesson.low:.2f} to {lesson.high:.2f}).")
