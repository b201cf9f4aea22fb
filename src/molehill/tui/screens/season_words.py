"""The season screen's top line, and what its form pane says while no form is open."""

from molehill.analysis.surprise import NOTABLE, shift_of, surprise_of
from molehill.engine.timeline import Step
from molehill.season.entries import Split
from molehill.store.library import opening_comment
from molehill.store.places import shown_path
from molehill.text import Cell, Line, Span, bold, clip, counted, dim, fit, line, width_of, wrap
from molehill.tui.session import Session
from molehill.views.words import describe, gist, percent, remark, reweighing, sentence

_ROWS_FOR_DETAIL = 5


def top_line(session: Session, width: int) -> Line:
    file, last = session.file, session.season.last_episode
    words = (
        f"Episode {session.episode} of {last}" if session.episode <= last else f"Episode {session.episode}"
    )
    episode = line(
        dim("◂ " if session.episode else "  "),
        bold(words if session.episode else "Before the show"),
        dim(" ▸" if session.episode <= last else "  "),
    )
    state = dim("example" if file.is_example else "saved")
    if file.unsaved or file.problems:
        number = file.problems[0].line if file.problems else None
        problem = f" PROBLEM ON LINE {number} " if number else " FILE PROBLEM "
        state = Span(" NOT SAVED " if file.unsaved else problem, "bad bold reverse")
    side = max(0, width - width_of(episode)) // 2
    title = line(Span(" Molehill", "accent bold"), dim(" · "), session.season.title)
    left = max(side, min(width_of(title) + 1, width - width_of(episode) - width_of(state) - 2))
    return line(
        fit(title, left - 1), " ", episode, fit(line(state, " "), width - left - width_of(episode), ">")
    )


def _pressing(session: Session, *names: str) -> Span:
    return Span(" ".join(map(session.keys.shown, names)), "accent bold")


def _trouble(session: Session) -> list[Cell]:
    file, trouble = session.file, list[Cell]()
    if file.unsaved:
        changes = counted(len(file.unsaved), "change is", "changes are")
        waiting = f"Not saved: {file.save_error}. {changes} kept here. "
        trouble.append(line(Span(waiting, "bad"), _pressing(session, "menu", "save_as"), " saves elsewhere."))
    if file.clash:
        kept = (
            f"Your side is in {shown_path(file.clash.copy)}"
            if file.clash.copy
            else "Your side is among the versions."
        )
        trouble.append(Span(f"An edit to the file overruled: {'; '.join(file.clash.labels)}. {kept}", "bad"))
    if file.problems and not file.path.exists():
        trouble.append(
            line(
                Span("The file is gone. ", "bad"), _pressing(session, "menu", "versions"), " brings it back."
            )
        )
    elif file.problems:
        first = file.problems[0]
        trouble.append(
            Span(f"Line {first.line}: {first.message}" if first.line else sentence(first.message), "bad")
        )
        trouble.append(
            line(
                _pressing(session, "editor"),
                " edits the file, ",
                _pressing(session, "menu", "problems"),
                " lists all.",
            )
        )
    return trouble


def _entry_in_full(session: Session, step: Step) -> list[Cell]:
    entry = step.entry
    said: list[Cell] = [
        line(
            bold(gist(entry)),
            dim(" (muted)" * entry.off),
            dim(f"  {entry.tag}" * bool(entry.tag and entry.note)),
        )
    ]
    said += [remark(entry)[:1000]] if remark(entry) else []
    if isinstance(entry, Split):
        said.append(" | ".join(", ".join(group.who) for group in entry.groups))
    if entry.kind == "reveal":
        said.append(line(_pressing(session, "edit"), " shows who it is."))
    if not session.odds_are_hidden and (shift := shift_of(step)).moved > 1e-9:
        surprise = Span(" A surprise to your odds." * (surprise_of(step) >= NOTABLE), "warn")
        said.append(
            line(
                dim(f"{shift.name} {percent(shift.before)} → {percent(shift.after)}{reweighing(step)}."),
                surprise,
            )
        )
    return said


def _next_step(session: Session) -> Cell:
    season, episode = session.timeline.season, session.episode
    if season.reveal:
        return line("The mole is known. ", _pressing(session, "menu", "review"), " scores your season.")
    if episode < session.season.last_episode or season.ending_of(episode):
        return line(_pressing(session, "later_episode"), f" goes on to episode {episode + 1}.")
    return line(
        _pressing(session, "suspicious"),
        ", the start of a name and Enter log a clue. ",
        _pressing(session, "test"),
        " logs the test.",
    )


def _latest_about(session: Session, width: int, height: int) -> list[Line]:
    name, found = session.highlighted, list[Line]()
    for step in reversed(session.timeline.steps):
        if len(found) >= height - 2:
            break
        if step.entry.kind != "reveal" and step.entry.kind != "poll" and name in step.entry.named():
            found.append(clip(line(dim(f"{step.entry.episode} "), describe(step.entry)), width))
    return [[], [Span(f"Lately about {name}", "accent")], *found] if found else []


def idle_lines(session: Session, entry: Step | None, width: int, height: int) -> list[Line]:
    """`entry` is the one highlighted in the focused log."""
    file, said = session.file, _trouble(session)
    said += [session.notice] if session.notice else []
    if entry:
        said += _entry_in_full(session, entry)
    elif not file.problems:
        if session.slips:
            said.append(
                line(
                    Span(f"{counted(len(session.slips), 'likely slip')} in the file: ", "warn"),
                    _pressing(session, "menu", "problems"),
                )
            )
        said.append(_next_step(session))
        if file.is_example:
            said.append(dim(opening_comment(file.snapshot.document.pieces[0])))
        elif not session.season.log:
            said.append(dim(f"Kept in {shown_path(file.path.absolute())}"))
    lines = [part for paragraph in said for part in wrap(paragraph, width)]
    if len(lines) > height:
        return [*lines[: height - 1], clip(line(lines[height - 1], " …"), width)][:height] if height else []
    if height >= _ROWS_FOR_DETAIL:
        lines += _latest_about(session, width, height - len(lines))
    return lines
