"""Words that are typed outside the line land in it, whole, and change nothing."""

import asyncio
from random import Random

import pytest
from driving import ENTER, ESCAPE, TAB, watching
from made_up import clue, toml

CAST = ["Ann", "Daan", "Mia", "Uma", "Dedde"]
WORDS = [
    "daan", "Daan", "DAAN", "mia", "uma", "dedde", "dit was raar", "hij deed raar", "dad", "dag",
    "mmm lekker", "duidelijk de mol", "wim", "dus", "zo dom", "made a mess", "uit", "d'r", "m.i. daan",
    "d-day", "dom", "mama", "media", "uur", "d is de mol", "use the joker", "- bo liegt", "+1 voor mia",
    "usb-stick weg", "md", "dm", "mum", "dd", "d" * 20, "uniek moment", "u weet het", "een beetje raar",
    "nerveus bij de test", "kijk naar mia", "ann verdenkt mia", "xi was hier", "500 verloren",
    "unreal", "so tense tonight", "that was close", "at last a joker", "xmas task was hard",
]  # fmt: skip


@pytest.fixture
def path(write):
    return write(toml(clue("Ann", 2), clue("Mia", 2), clue("Uma", 2), candidates=CAST))


def typed_in(viewer):
    return viewer.app.screen.panel.field.value


@pytest.mark.parametrize("pace", [0, 0.4])
async def test_a_word_in_the_log_lands_in_the_line_and_changes_nothing(path, pace):
    async with watching(path) as viewer:
        await viewer.press("sa", ENTER, TAB)
        before = path.read_bytes()
        for word in WORDS:
            await viewer.press(word, pace=pace)
            assert (typed_in(viewer), path.read_bytes()) == (word, before)
            await viewer.press(ESCAPE)
            assert viewer.app.focused.id == "log"


async def test_random_letters_in_the_log_or_in_why_change_nothing(path):
    random, before = Random(3), path.read_bytes()
    async with watching(path) as viewer:
        await viewer.press(TAB)
        for _ in range(40):
            word = "".join(random.choices("dmdmaeiwhrlv ", k=random.randint(2, 7))).strip()
            if len(word) > 1:
                await viewer.press(word, pace=0.1)
                assert path.read_bytes() == before, word
                await viewer.press(ESCAPE, ESCAPE)


async def test_a_name_that_is_typed_slowly_is_still_a_name(path):
    async with watching(path) as viewer:
        await viewer.press(TAB)
        await viewer.press("daan", pace=2)
        assert len(viewer.log) == 3
        assert typed_in(viewer) == "daan"


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        (["d"], 3),
        (["d", ENTER], 2),
        (["d", "<down>", ENTER], 3),
        (["<delete>", "<delete>"], 1),
        (["d", ENTER, "u"], 3),
        (["<delete>", "sa", ENTER], 3),
    ],
)
async def test_keys_that_are_meant_still_work_in_a_burst(path, keys, left):
    async with watching(path) as viewer:
        await viewer.press(TAB, *keys)
        assert len(viewer.log) == left


async def test_the_notice_of_a_deletion_stays_when_the_focus_moves(path):
    async with watching(path) as viewer:
        await viewer.press(TAB, "d", ENTER, TAB, "<down>")
        assert "Deleted Uma ×2" in viewer.said


@pytest.mark.parametrize("name", ["femke", "quinten", "zoë", "wim", "Ann", "Eva", "sann", "tim"])
async def test_a_name_leaves_the_screen_as_it_was_whatever_its_first_letter_does(write, name):
    path = write(
        toml(clue("Ann", 2), candidates=["Bo", "Femke", "Quinten", "Zoë", "Wim", "Ann", "Eva", "Sann", "Tim"])
    )
    async with watching(path) as viewer:
        screen = viewer.app.screen
        await viewer.press(f"{name} lost 5")
        assert (viewer.app.screen, viewer.app.session.at_face_value) == (screen, False)
        assert typed_in(viewer) == f"{name} lost 5"


@pytest.mark.parametrize(
    ("name", "keys"), [("Quinten", ["q"]), ("Quinten", ["q", ENTER]), ("Cy", [TAB, "q"])]
)
async def test_q_alone_still_quits_where_it_may_start_a_word(write, name, keys):
    async with watching(write(toml(clue("Bo", 2), candidates=["Bo", name]))) as viewer:
        viewer.send(*keys)
        async with asyncio.timeout(30):
            while viewer.app.return_code is None:
                await asyncio.sleep(0.05)
        assert viewer.app.return_code == 0


@pytest.mark.parametrize("pause", [0.6, 0.9])
@pytest.mark.parametrize("typed", ["ann", "b", "dit was raar", "s xyz"])
async def test_an_undo_that_was_meant_stands_when_a_word_follows_after_a_pause(path, typed, pause):
    async with watching(path) as viewer:
        await viewer.press("sa", ENTER)
        await viewer.press("u")
        viewer.send(typed, pace=0.15, after=pause)
        await viewer.settle()
        assert len(viewer.log) == 3


@pytest.mark.parametrize("typed", ["usa", "us iedereen behalve mia", "uc niet uma"])
async def test_an_undo_and_the_next_entry_may_come_in_one_flow(path, typed):
    async with watching(path) as viewer:
        await viewer.press("sd", "aa", ENTER)
        await viewer.press(typed, ENTER, pace=0.1)
        assert len(viewer.log) == 4
        assert viewer.log[-1].who != ("Daan",)


async def test_an_escape_too_many_does_not_accept_a_loss_that_a_form_hid(path):
    stale = path.read_bytes()
    async with watching(path) as viewer:
        await viewer.press("asann mia", ENTER)
        path.write_bytes(stale)
        await viewer.wait_for("ENTRIES GONE")
        await viewer.press(ESCAPE, ESCAPE, ESCAPE, pace=0.6)
        assert "removed 1 entry" in viewer.said
        await viewer.press(ESCAPE)
        assert "x v has the file as it was" in viewer.said and "ENTRIES GONE" not in viewer.screen


@pytest.mark.parametrize(
    "typed", ["nele liegt", "niet bo", "nerveus", "kijk naar bo", "sabotage bij de boten", "gisteren al raar"]
)
async def test_a_sentence_whose_first_letter_opens_a_form_is_a_whole_note(write, typed):
    async with watching(write(toml(candidates=["Bo", "Nele"]))) as viewer:
        await viewer.press(typed, ENTER, pace=0.15)
        assert ([each.note for each in viewer.log], viewer.app.session.task) == ([typed], "")


@pytest.mark.parametrize(
    ("note", "after"), [("erg nerveus", 1), ("niet bo", 0), ("ann liegt", 0), ("Odd", 0)]
)
async def test_the_key_for_a_note_still_works(path, note, after):
    async with watching(path) as viewer:
        viewer.send("n")
        viewer.send(note, ENTER, pace=0.15, after=after)
        await viewer.settle()
        assert viewer.log[-1].note == note


async def test_a_fact_that_starts_with_a_key_and_a_name_is_that_fact(write):
    async with watching(write(toml(candidates=["Chloé", "Hanna"]))) as viewer:
        await viewer.press("ch verspeelt 1.500", ENTER, pace=0.15)
        assert [(each.who, each.amount) for each in viewer.log] == [(("Chloé",), -1500)]


async def test_an_undo_and_a_split_at_an_easy_pace_both_happen(path):
    async with watching(path) as viewer:
        await viewer.press("sa", ENTER)
        await viewer.press("u", "g", "red: ann mia", ENTER, pace=0.25)
        assert [each.kind for each in viewer.log[3:]] == ["split"]
