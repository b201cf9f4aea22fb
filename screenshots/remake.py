"""Remakes every screenshot from the real app: python screenshots/remake.py [FOLDER]

It needs the dev extra, and the fonts Fira Code and DejaVu Sans.
"""

import asyncio
import os
import shutil
import sys
import tempfile
from pathlib import Path

import resvg_py

from molehill import language
from molehill.cli.main import main
from molehill.tui.app import Molehill

HERE = Path(__file__).resolve().parent
EXAMPLE = HERE.parent / "seasons" / "lighthouse.toml"
SMALL, LARGE = (80, 24), (120, 40)
DARK, LIGHT = "textual-dark", "textual-light"

# name: size, theme, episode (None for the picker), keys
SHOTS = {
    "season": (LARGE, DARK, 5, "enter f e m k e space l o s t space 5 0 0"),
    "small": (SMALL, DARK, 5, ""),
    "nl": (SMALL, DARK, 5, "enter f e m k e space v e r l o o r space 5 0 0"),
    "line": (SMALL, DARK, 3, "enter i n e s space s u s p e c t s space b r"),
    "clue": (SMALL, DARK, 3, "s b r up"),
    "groups": (SMALL, DARK, 2, "g a space b space d tab e space f space g up"),
    "light": (LARGE, LIGHT, 8, "v v tab down down down down down down"),
    "notebook": (SMALL, DARK, 5, "x d"),
    "why": (SMALL, DARK, 5, "w"),
    "ranges": (SMALL, DARK, 4, "x n"),
    "review": (SMALL, DARK, 8, "x r right"),
    "learn": (SMALL, DARK, 8, "x l"),
    "rates": (SMALL, DARK, None, "h c down down c"),
    "points": (SMALL, DARK, 5, "x t"),
    "tonight": (SMALL, DARK, 5, "v z"),
}


async def shoot(path: Path, size: tuple[int, int], theme: str, episode: int | None, keys: str) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"HOME": home, "MOLEHILL_HOME": f"{home}/molehill"}
        season = Path(shutil.copy(EXAMPLE.with_stem("vuurtoren") if path.stem == "nl" else EXAMPLE, home))
        language.use("nl" if path.stem == "nl" else "en")
        app = Molehill(None if episode is None else season, episode=episode)
        app.theme = theme
        async with app.run_test(size=size) as pilot:
            for key in ("", *keys.split()):
                await pilot.press(*key.split())
                await pilot.pause(0.1)
                await app.workers.wait_for_complete()
            await pilot.pause(0.3)
            svg = app.export_screenshot(title=" ")
    path.write_bytes(bytes(resvg_py.svg_to_bytes(svg_string=svg, monospace_family="Fira Code")))


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else HERE
    for name, shot in SHOTS.items():
        asyncio.run(shoot(folder / f"{name}.png", *shot))
        print(folder / f"{name}.png")
    main(
        [
            "export",
            str(EXAMPLE),
            "--standings",
            "--episode",
            "7",
            "-o",
            str(folder / "standings.png"),
            "--force",
        ]
    )
