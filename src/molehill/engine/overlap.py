"""One event counts once.

A clue and an amount of money or attempts that name the same person, in one episode and one task, tell of the
same event. The fact always counts. Where they point the same way, the clue counts for what it says beyond it.
"""

from collections.abc import Iterator, Sequence
from math import log

import numpy as np
from numpy.typing import NDArray

from molehill.engine.facts.models import FactModels
from molehill.engine.kinds import ARITHMETIC
from molehill.engine.steps import Step
from molehill.season.names import bare

# How far the effect in a `row` moves the person in a `column`, as a log ratio. The claims about one person,
# in one task and one direction, share the number of a `deed`.
CLAIM = np.dtype([("row", np.intp), ("column", np.intp), ("deed", np.intp), ("lift", float)])
Claims = NDArray[np.void]

_NEGLIGIBLE = 1e-12
# A row, a name and a lift.
_Lift = tuple[int, str, float]


def claims_in(episode: Sequence[Step], facts: FactModels) -> Claims:
    """The claims of clues and facts that overlap, by row. `facts` are those from before the episode."""
    claims, tasks = [], dict[str, list[Step]]()
    for step in episode:
        if step.restarts:
            claims += [claim for task in tasks.values() for claim in _claims_in_task(task, facts)]
            tasks, facts = {}, step.facts
        elif step.effects and ARITHMETIC[step.entry.kind].tells_of_a_task:
            tasks.setdefault(bare(step.entry.task), []).append(step)
    claims += [claim for task in tasks.values() for claim in _claims_in_task(task, facts)]
    return np.array(sorted(claims), CLAIM)


def _claims_in_task(steps: list[Step], facts: FactModels) -> Iterator[tuple[int, int, int, float]]:
    """The claims about each person whom both a clue and a fact in this task move the same way."""
    # Money that was won and money that was lost point different ways, so they are measured apart.
    alike: dict[tuple[str, str, bool], list[Step]] = {}
    for step in steps:
        if not step.stated:
            alike.setdefault((step.entry.kind, step.entry.trust_key, step.entry.pot_change < 0), []).append(
                step
            )
    if not (alike and (of_clues := [lift for step in steps for lift in _lifts_of_clue(step)])):
        return
    of_facts = [lift for some in alike.values() for lift in _lifts_of_facts(some, facts)]
    told_twice = _deeds(of_clues) & _deeds(of_facts)
    names = steps[0].before.names
    columns = {name: column for column, name in enumerate(names)}
    for row, name, lift in of_clues + of_facts:
        if abs(lift) > _NEGLIGIBLE and (name, lift > 0) in told_twice:
            deed = 2 * (steps[0].rows.start * len(names) + columns[name]) + (lift > 0)
            yield row, columns[name], deed, lift


def _deeds(lifts: list[_Lift]) -> set[tuple[str, bool]]:
    """Who is moved, and whether upwards."""
    return {(name, lift > 0) for _, name, lift in lifts if abs(lift) > _NEGLIGIBLE}


def _lifts_of_clue(step: Step) -> Iterator[_Lift]:
    """How far a clue moves each whom it names. One that rules someone out has none, and so stays whole."""
    if step.stated and not step.stated.rules_out:
        for name, value in step.stated.named.items():
            if name not in step.before.left:
                yield step.rows.start, name, value - step.stated.rest


def _lifts_of_facts(steps: list[Step], facts: FactModels) -> Iterator[_Lift]:
    """How far these facts together move those whom they name, shared evenly among them.

    They are weighed as if nothing else had happened in the episode, so that no order of entries matters.
    """
    last = steps[-1]
    together, rows = np.zeros(len(last.before.names)), dict[str, list[int]]()
    for step in steps:
        facts, findings = facts.observe(step.place, step.entry, step.before)
        together = sum((finding.logs for finding in findings), together)
        for name in step.entry.named():
            rows.setdefault(name, []).append(step.rows.start)
    by_name = dict(zip(last.before.names, np.exp(together - together.max()).tolist(), strict=True))
    ratios = {name: by_name[name] for name in last.before.participants(last.entry.episode).names}
    total, bystanders = sum(ratios.values()), [ratio for name, ratio in ratios.items() if name not in rows]
    bystander = sum(bystanders) / (len(bystanders) or 1)
    for name, ratio in ratios.items():
        if name in rows:
            # A fact moves everyone. It is held against the others or those not in it: what says more.
            against_all = log(ratio * (len(ratios) - 1) / (total - ratio)) if 0 < ratio < total else 0.0
            against_bystanders = log(ratio / bystander) if ratio and bystander else 0.0
            lift = max(against_all, against_bystanders, key=abs)
            yield from ((row, name, lift / len(rows[name])) for row in rows[name])
