import re
import struct
import subprocess
import sys
from random import Random
from xml.etree import ElementTree

import pytest
import resvg_py
from driving import ENTER, watching
from made_up import AWKWARD, TWELVE, any_season, clue, entry, timeline, toml, toml_of
from markdown_it import MarkdownIt
from places import SEASONS

from molehill import cautious_odds

WORDY_FORMATS = ["csv", "md", "svg", "text"]


@pytest.fixture
def chat_text(molehill, write):
    return lambda *log, **settings: molehill("export", write(toml(*log, **settings)), "--format", "text")[1]


@pytest.fixture
def words_in_picture(molehill, monkeypatch, tmp_path):
    """The texts of a season's picture, as they go to the program that turns them into pixels."""

    def words(path):
        drawings = []
        monkeypatch.setattr(resvg_py, "svg_to_bytes", lambda svg, **_: drawings.append(svg) or b"")
        assert molehill("export", path, "-o", tmp_path / "words.png")[0] == 0
        return [each.text for each in ElementTree.fromstring(drawings[0]) if each.text]

    return words


def test_the_text_for_a_chat(molehill, write):
    log = clue("Bo", 2), entry("test", 2, out="Di"), entry("test", 3, out="Cy")
    assert molehill(
        "export", write(toml(*log, title="Autumn")), "--format", "text", "--episode", 2, "--face-value"
    )[1] == (
        "Episode 2 · Autumn\nWho is the mole, at face value?\nBo 50% (+10)\n"
        "Ann 25% (+5)\nCy 25% (+5)\nOut: Di\n"
    )


def test_a_large_cast_is_still_a_few_lines(chat_text):
    text = chat_text(candidates=[f"N{at}" for at in range(50)])
    assert len(text.splitlines()) == 8
    assert text.endswith("N11 2%, 38 more at 2% or less\n")


def test_names_give_a_chat_app_nothing_to_act_on(chat_text):
    names = [
        "*Bo*",
        "_a_ ~b~",
        "`c`",
        "@everyone",
        "www.mol.be",
        "https://x.nl",
        "- d",
        "1. e",
        "> f",
        ":smile:",
        "[g](h)",
        "# i",
    ]
    for first in range(len(names)):
        text = chat_text(clue(names[first], 9), candidates=names, title="||<b>  /start")
        assert not re.search(r"[*_~`|@#<>\[\]]|://|\w\.\w|:\w|  | /\w", text)
        html = MarkdownIt("gfm-like").render(text)
        assert set(re.findall(r"<(\w+)", html)) == {"p"}
    ordinary = ["Jan-Willem", "J.P. d'Hondt", "Chloé B.", "王"]
    assert all(name in chat_text(candidates=ordinary) for name in ordinary)


@pytest.mark.parametrize("format_name", WORDY_FORMATS)
def test_exports_show_the_chance_unless_asked_for_face_value(molehill, write, format_name):
    path, chance = write(toml(clue("Bo", 12))), cautious_odds(timeline(clue("Bo", 12))).odds["Bo"]
    for options, shown, hidden in (([], chance, 0.8), (["--face-value"], 0.8, chance)):
        output = molehill("export", path, "--format", format_name, *options)[1]
        if format_name == "csv":
            assert float(output.splitlines()[-1].split(",")[2]) == pytest.approx(shown)
        else:
            assert re.search(rf"Bo[ |]+{shown:.0%}", output)
            assert not re.search(rf"Bo[ |]+{hidden:.0%}", output)


def test_a_question_has_no_moles_candidates_or_episodes(molehill, write, words_in_picture):
    log = clue("Bo", 2), entry("poll", source="gut", shares={"Cy": "90%"}), entry("exit", 2, who="Di")
    path = write(toml(*log, about="question", title="Keys", friends=["gone.toml"]))
    outputs = [molehill("export", path, "--format", name)[1] for name in WORDY_FORMATS]
    outputs += [molehill(command, path)[1] for command in ("compare", "points")]
    for output in [*outputs, " ".join(words_in_picture(path))]:
        assert output
        assert not re.search(r"\bmole\b|candidate|episode", output, re.IGNORECASE)


def test_the_picture_names_its_episode_first_and_nothing_later(as_json, write, words_in_picture):
    path = write(toml(clue("Bo", 9), entry("test", out="Di"), title="Autumn"))
    words, chance = words_in_picture(path), as_json("odds", path)["cautious"]["Bo"]
    assert words[:5] == ["Episode 1", "Autumn", "Who is the mole?", "Bo", f"{chance:.0%}"]
    assert "Out: Di" in words


def test_the_chat_text_and_the_picture_agree_on_each_change(molehill, write, words_in_picture):
    path = write(toml(*(clue(name, 9 - at) for at, name in enumerate(TWELVE[:7])), candidates=TWELVE))
    rows = re.findall(r"([^|]+)\|(\d+%)\|([+−]\d+)(?=\|)", "|".join(words_in_picture(path)))
    text = molehill("export", path, "--format", "text")[1]
    assert len(rows) > 5 and all(f"{name} {chance} ({change})" in text for name, chance, change in rows)


def test_the_picture_needs_no_font_of_the_system(molehill, write, tmp_path, monkeypatch):
    draw, picture = resvg_py.svg_to_bytes, tmp_path / "odds.png"
    monkeypatch.setattr(
        resvg_py, "svg_to_bytes", lambda svg, **how: draw(svg, **how | {"skip_system_fonts": True})
    )

    def drawn(name):
        assert molehill("export", write(toml(candidates=[name, "Bo"])), "-o", picture, "--force")[0] == 0
        return picture.read_bytes()

    # Letters that the font lacks would all be drawn as one box.
    assert len({drawn(letter) for letter in "éłğȘễЖΩ−…"}) == 9


def test_the_command_writes_a_picture(molehill, write, tmp_path, monkeypatch):
    path = write(toml_of(any_season(Random(2), candidates=[*AWKWARD, *TWELVE])))
    assert molehill("export", path, "-o", tmp_path / "odds.PNG") == (0, "", "")
    content = (tmp_path / "odds.PNG").read_bytes()
    width, height = struct.unpack(">II", content[16:24])
    assert (content[:4], width) == (b"\x89PNG", 1080)
    assert width < height < 2 * width
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "--output" in molehill("export", path, "--format", "png")[2]


async def test_the_app_gets_the_same_bytes_as_the_command(molehill, write, tmp_path):
    path = write(toml(clue("Bo", 2), entry("money", amount=5), title="Été"))
    suffixes = {"c": ".csv", "m": ".md", "s": ".svg", "t": ".txt", "p": ".png", "f": ".txt"}
    async with watching(path) as viewer:
        for key, suffix in suffixes.items():
            await viewer.press(f"xe{key}", ENTER)
            by_app, by_command = tmp_path / f"season-episode-1{suffix}", tmp_path / f"{key}{suffix}"
            assert molehill("export", path, "-o", by_command, *["--format", "lines"] * (key == "f"))[0] == 0
            assert by_app.read_bytes() == by_command.read_bytes()
            by_app.unlink()


def test_nothing_heavy_is_loaded_unasked():
    code = "import sys; from molehill.cli.main import main; path = sys.argv[1]; "
    code += "main(['export', path, '--format', 'text']); "
    code += "main(['compare', path]); main(['points', path, '--json']); "
    output = subprocess.check_output(
        [sys.executable, "-c", f"{code}print(*sys.modules)", SEASONS / "lighthouse.toml"], encoding="utf-8"
    )
    assert not {"plotext", "resvg_py", "pyperclip", "textual"} & set(output.split())
