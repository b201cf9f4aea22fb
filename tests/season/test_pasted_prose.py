"""Words that come along with names, as people type them or a page has them."""

from random import Random

import pytest
from faces import Roster, change_once, edits
from made_up import entry, toml

from molehill import load
from molehill.season.cast import people_in, readings_of
from molehill.season.typed import name_list

ROSTER = Roster(["Ann", "Bo", "Cy", "Eva de Wit"])


@pytest.mark.parametrize(
    "pasted",
    [
        "Ann (34), arts uit Gent\nBo (28), leraar\nCy (41), kok uit Luik",
        "Ann, 34, Gent\r\nBo, 28, Brugge\r\nCy, 41, Luik\r\n",
        "Kandidaten:\n1. Ann – actrice\n2. Bo - zanger, presentator\n3. Cy",
        "Ann[1]\nBo[2][3]\nCy[noot 1]",
        "Ann[1], Bo en Cy[a]",
        "Ann (34), Bo (28 jaar) en Cy (41, Luik)",
        "Ann (34), Bo (28),\nCy (41)",
        "Ann, 34, Bo, 28, Cy, 41",
        "Ann, arts\nBo, leraar\nCy, kok",
        "Ann: arts\nBo: leraar\nCy: kok",
        "Ann uit Gent\nBo uit Brugge\nCy uit Luik",
        "Ann 34 jaar\nBo 28 jaar\nCy 41 jaar",
        "Ann\n34 jaar\nArts\n\nBo\n28 jaar\nLeraar\n\nCy\n41 jaar\nKok",
        "Ann\nArts\nLeeftijd: 34\nBo\nLeraar\nLeeftijd: 28\nCy\nKok\nLeeftijd: 41",
        "Ann | 34 | Gent\nBo | 28 | Brugge\nCy | 41 | Luik",
        "Naam\tLeeftijd\nAnn[1]\t34\nBo\t28\nCy\t41",
        "Ann, Bo\nCy",
        "[02/01/2027, 20:31:05] Sam: Ann, Bo en Cy",
        "Ann (kok en imker), Bo (dj) en Cy (arts) doen mee aan het nieuwe seizoen.",
        "Ann, 29, Leeds; Bo, 41, York; Cy, 33, Bath",
        "Dit is de nieuwe cast van 2027\n\nAnn\nBo\nCy",
        "🎤 Ann\n🎧 Bo ❌\n📚 Cy",
        "Ann (imker)\nBo (oud-judoka)\nCy (Viroloog)",
        "Ann (imker), Bo (oud-judoka) en Cy (viroloog)",
        "Ann (imker) Bo (oud-judoka) Cy (viroloog)",
        "Ann\nImker\n\nBo\nJudoka\n\nCy\nViroloog",
        "imker Ann, judoka Bo en viroloog Cy",
        "Ann\tActrice\tDe Mol\nBo\tZanger\tWinnaar\nCy\tZanger\tAfvaller",
        "Ann\nBo\nCy\nPresentatie: Rik van Dam\nLees ook: alles over De Mol",
        "Ann (37), Bo, Cy\n",
        "Dit zijn de kandidaten:\n• Ann\n• Bo\n• Cy",
        "De kandidaten zijn Ann, Bo en Cy.",
        "Ann 37\nBo 52\nCy 30",
        "**Ann**\nBo*\nCy¹",
        "Kandidaten[bewerken | brontekst bewerken]\nAnn\nBo\nCy",
        "| Leeftijd | Naam |\n|---|:--|\n| 37 | Ann |\n| 52 | Bo |\n| 30 | Cy |",
        "Meet the cast: Ann, 28; Bo, 45; and Cy, 51.",
        "The players are Ann, a 34-year-old rancher; Bo, 29, a chef; and Cy, 25, a magician.",
        "Kandidaten 2027\nAnn (Utrecht, 1988), acteur\nBo (Breda, 1995), rapper\nCy (Assen, 1979), model",
        "ok dit zijn ze 👇\nAnn 🎤\nBo\nCy\nWie vertrouw jij niet?",
        "Actrice Ann, zanger Bo en oud-voetballer Cy",
        "[02-01, 19:43] Sam: Ann, Bo en Cy\n[02-01, 19:45] Kim: merci!",
        "Kandidaten\nAnn\n42 jaar\nArts\nLees meer\nBo\n29 jaar\nKok\nLees meer\nCy\n35 jaar\nDj\nLees meer",
        "Foto van Ann\nAnn\nArts\n\nFoto van Bo\nBo\nKok\n\nFoto van Cy\nCy\nDj",
        "V.l.n.r.: Ann, Bo en Cy (dj). Foto: AVROTROS",
        "Ann @ann_m\nBo @bo.smit\nCy @cy\n#widm",
        "Ann: Actrice, Gent\nBo: Zanger, Mol\nCy: Kok, Lier",
        "Kandidaat 1: Ann, 34, arts\nKandidaat 2: Bo, 26, kok\nKandidaat 3: Cy, 58, dj",
        "12-01-2026 21:47 - Mam: Nog over zijn Ann, Bo en Cy\n12-01-2026 21:48 - Mam: <Media weggelaten>",
        "Naam;Leeftijd;Beroep\nAnn;37;arts\nBo;52;kok\nCy;30;leraar",
    ],
)
def test_a_pasted_cast_is_only_its_names(pasted):
    assert people_in(pasted) == people_in("\r".join(pasted.splitlines())) == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Jan (34), arts\nJan (51), kok\nBo (28), leraar", ["Jan (34)", "Jan (51)", "Bo"]),
        ("Jan (34), Jan (51), Bo", ["Jan (34)", "Jan (51)", "Bo"]),
        ("Ann (37), Bo, Cy\nDi (41), Eva en Fay", ["Ann", "Bo", "Cy", "Di", "Eva", "Fay"]),
        ("Player 11\nPlayer 12", ["Player 11", "Player 12"]),
        ("van Dijk, de Vries, Bo", ["van Dijk", "de Vries", "Bo"]),
        ("50 Cent, Ann, 2Pac", ["50 Cent", "Ann", "2Pac"]),
        ("ann, bo\ncy, di", ["ann", "bo", "cy", "di"]),
        ("Jan (oud)\nAnne-Marie\nJan\nPlayer 12", ["Jan (oud)", "Anne-Marie", "Jan", "Player 12"]),
        ('"Jan (oud)", Bo (kok)', ["Jan (oud)", "Bo"]),
        ("Jan, 34, Gent\nJan, 34, Mol\nBo, 28, Luik", ["Jan 34 Gent", "Jan 34 Mol", "Bo"]),
        (
            "Ann van der Berg is arts\nBo d'Hondt speelt viool\nCy van 't Hof uit Gent",
            ["Ann van der Berg", "Bo d'Hondt", "Cy van 't Hof"],
        ),
        (
            "Daan 'Storm' Marlin (influencer)\n\nRoy Claes (spreker/ex-commando)\n",
            ["Daan 'Storm' Marlin", "Roy Claes"],
        ),
        ("Ann en Bo\nCy en Di\nEva en Fay", ["Ann en Bo", "Cy en Di", "Eva en Fay"]),
    ],
)
def test_what_is_part_of_a_name_stays(pasted, names):
    assert people_in(pasted) == names


def test_dutch_words_between_names_are_no_names():
    roster = Roster(["Ann", "Bo", "Cy", "Maarten"])
    assert name_list("bo maar niet cy", roster) == ["Bo"]
    assert name_list("bo maar", roster) == ["Bo", "Maarten"]
    assert name_list("bo of cy", roster) == ["Bo", "Cy"]


@pytest.mark.parametrize("nobody", ["niemand", "Nobody", ["none"]])
def test_a_file_takes_the_word_for_nobody_as_a_form_does(write, nobody):
    path = write(toml(entry("answer", by="Ann", who=nobody)))
    change_once(path, lambda now: edits.rename(now, "Ann", "Anna"))
    assert [(each.by, each.who) for each in load(path).log] == [("Anna", ())]


def test_any_jumble_gives_no_empty_name():
    words = [*ROSTER.names, *",;\n\t|():–*%2", "(34)", "3x", "[1]", "20:31"]
    words += ["jaar", "jokers", "vrijstelling", "en", "Naam", "week"]
    random = Random(1)
    for _ in range(2000):
        text = " ".join(random.choices(words, k=random.randint(0, 8)))
        assert all(people_in(text))


def test_lines_that_alternate_can_be_read_as_every_other_one():
    readings = readings_of("Ann\nActrice\nBo\nKok\nCy\nZanger")
    assert [person.name for person in readings["other"]] == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize(
    "pasted",
    [
        "Now see vet Ann (39), Bo (33) and chef Cy (28).\n\nThey meet dj Di (21), Eva (40) and Fay (52).",
        "Staand: Ann, Bo, Cy, Di, Eva en Fay. Foto: Omroep",
        "Starring: Ann, Bo, Cy, Di, Eva, Fay\nGenres: Reality TV, Competition\nThis show is: Suspenseful",
        "Nog in het spel:\nAnn\nBo\nCy\nDi\nEva\n\nAfgevallen:\nFay (afl. 1)",
        "".join(f"{name} (1979), Nederlands acteur\n" for name in ["Ann", "Bo", "Cy", "Di", "Eva", "Fay"]),
        "Foto: omroep\nStaand: Ann, Bo en Cy\nZittend: Di, Eva en Fay.",
        "Home\nPodcast\nMenu\n\n" + "\nLees meer\n".join(["Ann", "Bo", "Cy", "Di", "Eva", "Fay", ""]),
        "Ann - Bo - Cy - Di - Eva - Fay",
        "Ann (Gent)   Bo (Mol)   Cy (Lier)\nDi (Halle)   Eva (Ukkel)   Fay (Deinze)",
        "Steph — Today at 8:02 PM\nAnn\nBo\nCy\nDi\nEva\nFay\nGreg — Today at 8:04 PM\ndibs on first pick",
        "Hoi allemaal,\n\nAnn\nBo\nCy\nDi\nEva\nFay\n\nGroetjes,\nVeerle",
        "".join(f"Vlag van België {name}\t30\n" for name in ["Ann", "Bo", "Cy", "Di", "Eva", "Fay"]),
    ],
)
def test_what_stands_out_only_in_a_whole_cast(pasted):
    assert people_in(pasted) == ["Ann", "Bo", "Cy", "Di", "Eva", "Fay"]


def test_a_job_with_a_capital_can_be_taken_off_every_name():
    jobs = "Acteur Ann{}\nKok Bo{}\nZanger Cy{}\nArts Di{}"
    assert [person.name for person in readings_of(jobs.format(*[""] * 4))["job"]] == ["Ann", "Bo", "Cy", "Di"]
    assert people_in(jobs.format(*[" Smit"] * 4)) == ["Ann Smit", "Bo Smit", "Cy Smit", "Di Smit"]


@pytest.mark.parametrize("between", ["\n", "\n\n", ", ", "; "])
def test_a_plain_cast_loses_nobody(between):
    random = Random(1)
    firsts = ["Ann", "Bo", "Cy", "Di", "Eva", "Fay", "Gus", "Hal", "Ida", "Jan-Jaap", "Özlem", "Kim"]
    for _ in range(300):
        names = [name + random.choice(["", "", " Smit", " de Wit"]) for name in random.sample(firsts, 9)]
        assert people_in(between.join(name + random.choice(["", "", " (34)"]) for name in names)) == names


def test_the_command_says_which_lines_it_left_out(molehill, tmp_path):
    said = molehill("new", tmp_path / "new.toml", "Kandidaten 2027\nAnn\nBo\nCy")[1]
    assert "3 candidates: Ann, Bo and Cy." in said and 'Left out: "Kandidaten 2027".' in said


def test_each_name_may_be_an_argument_with_its_job(molehill, tmp_path):
    molehill("new", tmp_path / "new.toml", "Ann Smit (imker)", "Bo (dj)", "Cy")
    assert load(tmp_path / "new.toml").candidates == ("Ann Smit", "Bo", "Cy")


@pytest.mark.parametrize(
    ("typed", "cast"),
    [
        ("Ann (34, Gent), Bo (51, Hasselt) en Cy (28, Brugge)", ("Ann", "Bo", "Cy")),
        ("De kandidaten zijn: Ann, Bo en Cy", ("Ann", "Bo", "Cy")),
        ("Jan (34, Gent), Jan (51, Mol)", ("Jan (34 Gent)", "Jan (51 Mol)")),
        ("Dit jaar doen mee Ann 34, Bo: 41 en Cy 22 jaar", ("Ann", "Bo", "Cy")),
        ("Speler 10, Speler 11", ("Speler 10", "Speler 11")),
        ("Ann (kok, Gent), Bo", ("Ann", "Bo")),
        ("Ann (Zangeres)\n\nBo Smit (dj/kok)\n", ("Ann", "Bo Smit")),
    ],
)
def test_a_typed_cast_reads_as_a_pasted_one(molehill, tmp_path, typed, cast):
    molehill("new", tmp_path / "new.toml", typed)
    assert load(tmp_path / "new.toml").candidates == cast == tuple(people_in(typed))


@pytest.mark.parametrize(("cast", "warns"), [(["Ann, Bo", "Cy", "Di"], True), (["A, Ann", "B, Bo"], False)])
def test_two_names_in_one_pair_of_quotes_are_a_likely_slip(molehill, write, cast, warns):
    assert ("is one name" in "".join(molehill("check", write(toml(candidates=cast)))[1:])) == warns
