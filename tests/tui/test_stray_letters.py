"""No run of letters deletes or mutes anything unasked."""

import asyncio
from random import Random

import pytest
from driving import ENTER, ESCAPE, TAB, watching
from made_up import clue, toml

CAST = ["Ann", "Daan", "Mia", "Uma", "Dedde"]
WORDS = [
    "daan", "Daan", "DAAN", "mia", "uma", "dedde", "dit was raar", "hij deed raar", "dad",
    "dag", "mmm lekker", "duidelijk de mol", "wim", "dus", "zo dom", "made a mess", "uit", "d'r",
    "m.i. daan", "d-day", "dom", "mama", "media", "uur", "d is de mol",
    "use the joker", "utah", "- bo liegt", "+1 voor mia", "usb-stick weg", "uch",
    "md", "dm", "quiz", "qua timing raar",
]  # fmt: skip


@pytest.fixture
def path(write):
    return write(toml(clue("Ann", 2), clue("Mia", 2), clue("Uma", 2), candidates=CAST))


@pytest.mark.parametrize("pace", [0, 0.6, 1.2])
async def test_a_word_in_the_log_changes_nothing(path, pace):
    async with watching(path) as viewer:
        await viewer.press("sa", ENTER, TAB)
        before = path.read_bytes()
        # Slowly, these are the keys for muting, undoing and deleting.
        for word in WORDS + [
            "mum",
            "mud",
            "dd",
            "d" * 20,
            "uniek",
            "undo",
            "u weet het",
            "u aan de beurt",
            "uefa",
            "mmm",
        ] * (pace < 0.3):
            await viewer.press(word, pace=pace)
            assert path.read_bytes() == before, word
            await viewer.press(ESCAPE, ESCAPE)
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
        assert "For a clue, press s first" in viewer.said
        assert viewer.app.session.highlighted == "Daan"


@pytest.mark.parametrize(
    ("keys", "left"),
    [(["d"], 2), (["<delete>", "<delete>"], 1), (["du"], 3), (["duU"], 2), (["<delete>", "sa", ENTER], 3)],
)
async def test_keys_that_are_meant_still_work_in_a_burst(path, keys, left):
    async with watching(path) as viewer:
        await viewer.press(TAB, *keys)
        assert len(viewer.log) == left


async def test_d_deletes_one_entry_after_another_unless_it_is_held_down(path):
    async with watching(path) as viewer:
        await viewer.press(TAB)
        await viewer.press("dddd", pace=0.03)
        assert (len(viewer.log), "Press a key once" in viewer.said) == (3, True)
        await viewer.press("dd", pace=0.4)
        assert len(viewer.log) == 1


async def test_the_notice_of_a_deletion_stays_when_the_focus_moves(path):
    async with watching(path) as viewer:
        await viewer.press(TAB, "d", TAB, "<down>")
        assert "Deleted Uma ×2" in viewer.said


@pytest.mark.parametrize("name", ["Femke", "Quinten", "Zoë", "Wim", "Ann"])
async def test_a_name_leaves_the_screen_as_it_was_whatever_its_first_letter_does(write, name):
    path = write(toml(clue("Ann", 2), candidates=["Bo", "Femke", "Quinten", "Zoë", "Wim", "Ann"]))
    async with watching(path) as viewer:
        screen = viewer.app.screen
        await viewer.press(name.lower())
        assert "For a clue, press s first" in viewer.said
        session = viewer.app.session
        assert (viewer.app.screen, screen.panel, session.at_face_value) == (screen, None, False)
        assert session.highlighted == name


@pytest.mark.parametrize(
    ("name", "keys"), [("Quinten", ["q"]), ("Quinten", ["q", ENTER]), ("Cy", [TAB, "q"]), ("Cy", [TAB, "qq"])]
)
async def test_q_alone_still_quits_where_it_may_start_a_word(write, name, keys):
    async with watching(write(toml(clue("Bo", 2), candidates=["Bo", name]))) as viewer:
        viewer.send(*keys)
        async with asyncio.timeout(30):
            while viewer.app.return_code is None:
                await asyncio.sleep(0.05)
        assert viewer.app.return_code == 0


@pytest.mark.parametrize("pause", [0.4, 0.9])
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


async def test_the_notice_quotes_what_was_taken_for_a_word(path):
    async with watching(path) as viewer:
        await viewer.press("sa", ENTER)
        await viewer.press("uit")
        assert "Typing “uit” changed nothing. It undid nothing either." in viewer.said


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
    ("typed", "asked"), [("nele liegt", "That spelt Nele"), ("niet bo", "“niet”"), ("kijk naar bo", "“kijk”")]
)
async def test_a_sentence_whose_first_letter_opens_a_form_is_not_saved_without_it(write, typed, asked):
    async with watching(write(toml(candidates=["Bo", "Nele"]))) as viewer:
        viewer.send("v")
        viewer.send(typed, ENTER, pace=0.15, after=0.6)
        await viewer.settle()
        assert (asked in viewer.said, viewer.log, viewer.app.session.task) == (True, (), "")
        await viewer.press(ESCAPE)
        await viewer.press("n", typed, ENTER, pace=0.15)
        assert viewer.log[0].note == typed
