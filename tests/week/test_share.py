import re
import struct
import subprocess
import sys
from random import Random
from xml.etree import ElementTree

import pytest
from made_up import AWKWARD, TWELVE, any_season, clue, entry, timeline, toml, toml_of
from markdown_it import MarkdownIt
from places import SEASONS

from molehill.charts.poster import png_of, svg_of_poster
from molehill.engine.replay import chance_of
from molehill.system.clipboard import copy_text
from molehill.views.exports import SUFFIXES, chat_text, export_bytes, poster_of

WORDY_FORMATS = [name for name in SUFFIXES if name not in ("png", "lines")]


def words_in_picture(season):
    return [each.text for each in ElementTree.fromstring(svg_of_poster(poster_of(season))) if each.text]


def test_the_text_for_a_chat(molehill, write):
    log = clue("Bo", 2), entry("test", 2, out="Di"), entry("test", 3, out="Cy")
    assert molehill(
        "export", write(toml(*log, title="Autumn")), "--format", "text", "--episode", 2, "--face-value"
    )[1] == (
        "Episode 2 · Autumn\nWho is the mole, at face value?\nBo 50% (+10)\n"
        "Ann 25% (+5)\nCy 25% (+5)\nOut: Di\n"
    )


def test_a_large_cast_is_still_a_few_lines():
    text = chat_text(timeline(candidates=[f"N{at}" for at in range(50)]))
    assert len(text.splitlines()) == 8
    assert text.endswith("N11 2%, 38 more at 2% or less\n")


def test_names_give_a_chat_app_nothing_to_act_on():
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
        text = chat_text(timeline(clue(names[first], 9), candidates=names, title="||<b>  /start"))
        assert not re.search(r"[*_~`|@#<>\[\]]|://|\w\.\w|:\w|  | /\w", text)
        html = MarkdownIt("gfm-like").render(text)
        assert set(re.findall(r"<(\w+)", html)) == {"p"}
    ordinary = ["Jan-Willem", "J.P. d'Hondt", "Chloé B.", "王"]
    assert all(name in chat_text(timeline(candidates=ordinary)) for name in ordinary)


@pytest.mark.parametrize("format_name", WORDY_FORMATS)
def test_exports_show_the_chance_unless_asked_for_face_value(molehill, write, format_name):
    path, chance = write(toml(clue("Bo", 12))), chance_of(timeline(clue("Bo", 12))).odds["Bo"]
    for options, shown, hidden in (([], chance, 0.8), (["--face-value"], 0.8, chance)):
        output = molehill("export", path, "--format", format_name, *options)[1]
        if format_name == "csv":
            assert float(output.splitlines()[-1].split(",")[2]) == pytest.approx(shown)
        else:
            assert re.search(rf"Bo[ |]+{shown:.0%}", output)
            assert not re.search(rf"Bo[ |]+{hidden:.0%}", output)


def test_a_question_has_no_moles_candidates_or_episodes(molehill, write):
    log = clue("Bo", 2), entry("poll", source="gut", shares={"Cy": "90%"}), entry("exit", 2, who="Di")
    path = write(toml(*log, about="question", title="Keys", friends=["gone.toml"]))
    outputs = [molehill("export", path, "--format", name)[1] for name in WORDY_FORMATS]
    outputs += [molehill(command, path)[1] for command in ("compare", "points")]
    for output in [*outputs, " ".join(words_in_picture(timeline(*log, about="question")))]:
        assert output
        assert not re.search(r"\bmole\b|candidate|episode", output, re.IGNORECASE)


def test_the_picture_names_its_episode_first_and_nothing_later():
    season = chance_of(timeline(clue("Bo", 9), entry("test", out="Di"), title="Autumn"))
    words = words_in_picture(season)
    assert words[:5] == ["Episode 1", "Autumn", "Who is the mole?", "Bo", f"{season.odds['Bo']:.0%}"]
    assert "Out: Di" in words


def test_the_picture_needs_no_font_of_the_system():
    def drawn(name, system_fonts=False):
        return png_of(poster_of(timeline(candidates=[name, "Bo"])), system_fonts)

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


def test_the_app_gets_the_same_bytes_as_the_command(molehill, write, tmp_path):
    path, season = write(toml(clue("Bo", 2), title="Été")), chance_of(timeline(clue("Bo", 2), title="Été"))
    for name, suffix in SUFFIXES.items():
        asked = ["--format", name] * (name == "lines")
        assert molehill("export", path, "-o", tmp_path / f"{name}{suffix}", *asked)[0] == 0
        assert (tmp_path / f"{name}{suffix}").read_bytes() == export_bytes(season, name)


def test_nothing_heavy_is_loaded_unasked():
    code = "import sys; from molehill.cli.main import main; path = sys.argv[1]; "
    code += "main(['export', path, '--format', 'text']); "
    code += "main(['compare', path]); main(['points', path, '--json']); "
    output = subprocess.check_output(
        [sys.executable, "-c", f"{code}print(*sys.modules)", SEASONS / "lighthouse.toml"], encoding="utf-8"
    )
    assert not {"plotext", "resvg_py", "pyperclip", "textual"} & set(output.split())


def test_copying_says_whether_there_is_a_clipboard(monkeypatch):
    import pyperclip

    copied = []
    monkeypatch.setattr(pyperclip, "copy", copied.append)
    assert (copy_text("Chloé"), copied) == (True, ["Chloé"])
    monkeypatch.setattr(pyperclip, "copy", pyperclip.init_no_clipboard()[0])
    assert not copy_text("Chloé")
