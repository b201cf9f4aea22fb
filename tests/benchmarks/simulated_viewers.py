"""What caution costs a viewer who is right, and what learning recovers from one who is not."""

import sys
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from made_up import viewers_season

from molehill.analysis.learn import learn
from molehill.analysis.review import review

if __name__ == "__main__":
    random = Random(2)
    for tests in (True, False):
        result = review([viewers_season(random, 10, tests=tests) for _ in range(2000)])
        even = result.yours.even_bits
        kept = (even - result.cautious.bits) / (even - result.yours.bits)
        print(f"Right, {'with' if tests else 'without'} tests: cautious odds keep {kept:.0%} of the gain.")
    for tag, lesson in learn(
        [viewers_season(random, 20, {"overstated": 3, "right": 1}) for _ in range(200)]
    ).items():
        print(f"The tag that is {tag}: trust {lesson.trust:.2f} ({lesson.low:.2f} to {lesson.high:.2f}).")
