import argparse
import sys
from pathlib import Path

from molehill.cli.output import print_json, print_lines
from molehill.cli.parsing import whole_number
from molehill.errors import MolehillError, SeasonError
from molehill.language import later, tr
from molehill.season.fields import read_episode
from molehill.store.draft import Draft, lines_in
from molehill.store.loading import Snapshot, checked, decode, load_snapshot
from molehill.store.progress import Progress, progress_in, remember_progress
from molehill.store.season_file import change_once
from molehill.store.watching import events_logged
from molehill.text import dim
from molehill.views.lines import outcome_words

EXAMPLES = later("""\
  molehill log autumn.toml "ann suspects bo" "bo lost 500"
  molehill log autumn.toml --episode 3 < notes.txt
  molehill log autumn.toml --dry-run "dirk out"
""")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("lines", nargs="*", metavar="LINE", help=tr("by default those on standard input"))
    parser.add_argument("--episode", type=whole_number, metavar="N", help=tr("start in this episode"))
    parser.add_argument(
        "--dry-run", action="store_true", help=tr("say what each line would be, and save nothing")
    )
    parser.add_argument("--json", action="store_true", help=tr("write the entries as JSON"))


def run(arguments: argparse.Namespace) -> int:
    path, snapshot = arguments.file, load_snapshot(arguments.file)
    if not arguments.lines and sys.stdin.isatty():
        raise MolehillError(tr("There are no lines."), tr("Give them after the file's name, each in quotes."))
    lines = lines_in("\n".join(arguments.lines) or decode(sys.stdin.buffer.read(), Path("-")))
    known = progress_in(path, snapshot.season)
    draft = _draft(lines, snapshot, known, arguments.episode)
    if draft.changes_anything:
        after = _tried_out(draft, snapshot)
        if not arguments.dry_run:
            change_once(path, draft.edit)
        if known and not arguments.dry_run:
            # What the viewer logs is no news to them, and shows that they have got to its episode.
            seen = known.seen | events_logged(snapshot, after, known)
            remember_progress(path, after.season, Progress(max(_episodes_of(draft), default=0), seen))
    if arguments.json:
        added = [raw for outcome in draft.outcomes for raw in outcome.added]
        skipped = [raw for outcome in draft.outcomes for raw, _ in outcome.skipped]
        print_json({"added": added, "skipped": skipped})
    else:
        season = draft.season
        print_lines(outcome_words(outcome, season) for outcome in draft.outcomes)
        print_lines([dim(_closing_words(draft, arguments.dry_run))])
    return 0


def _draft(lines: list[str], snapshot: Snapshot, known: Progress | None, episode: int | None) -> Draft:
    """Raises MolehillError, with each line that cannot be so."""
    season = snapshot.season
    if episode is None and known and known.stops_short_of(season):
        episode = max(1, known.episode)
        season = season.hiding(known.unwatched(season.until(episode)))
    draft = Draft(
        lines, snapshot, season, read_episode(season.opening_episode if episode is None else episode)
    )
    if errors := [f"{outcome.line}: {outcome.error}" for outcome in draft.outcomes if outcome.error]:
        raise MolehillError("\n".join([*errors, tr("Nothing was saved.")]))
    return draft


def _tried_out(draft: Draft, snapshot: Snapshot) -> Snapshot:
    """The draft has checked what is on view, so whatever else breaks would spoil."""
    try:
        return checked(draft.edit(snapshot), snapshot.path, snapshot, None)
    except SeasonError as error:
        if not error.problems[0].is_in_entry:
            raise
        raise MolehillError(tr("Not done, as it would break an entry further on in the file.")) from None


def _episodes_of(draft: Draft) -> list[int]:
    return sorted({raw["episode"] for outcome in draft.outcomes for raw in outcome.added})


def _closing_words(draft: Draft, is_dry_run: bool) -> str:
    episodes = _episodes_of(draft)
    if is_dry_run or not draft.changes_anything:
        return tr("Nothing was saved.")
    return (
        tr("Saved in episode {episodes}.", episodes=", ".join(map(str, episodes)))
        if episodes
        else tr("Saved.")
    )
