"""An Escape too many, on the way out of a form, must not accept a loss whose notice that form hid."""

from molehill.tui.screens.base import BaseScreen
from molehill.tui.session import Session

_SECONDS_TO_SEE_A_NOTICE = 1.0


class UnseenNotice:
    def __init__(self) -> None:
        self._covered_at = float("-inf")

    def would_be_dismissed(self, key: str, time: float, screen: BaseScreen, session: Session) -> bool:
        is_covered = screen.panel is not None or screen is not screen.app.screen_stack[1]
        is_too_soon = (
            not is_covered
            and key in session.keymap.of("dismiss")
            and time - self._covered_at < _SECONDS_TO_SEE_A_NOTICE
        )
        if is_covered or is_too_soon:
            self._covered_at = time
        return is_too_soon and bool(session.file.damage or session.file.has_leftovers)
