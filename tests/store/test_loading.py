import re
import unicodedata
from random import Random

import pytest
from faces import load_snapshot
from made_up import any_season, clue, entry, toml, toml_of

from molehill import SeasonError, load, replay

TOP = 'candidates = ["Ann", "Bo", "Chloé"]\n\n'
CLUE = '[[log]]\nepisode = 1\nkind = "clue"\nwho = "Chloé"\nif_mole = "7,5 %"\nif_not = 0.5\n\n'
OUT = '[[log]]\nepisode = 1\nkind = "test"\nout = "Bo"\n\n'


def problems(path):
    with pytest.raises(SeasonError) as caught:
        load(path)
    return caught.value.problems


@pytest.mark.parametrize(
    ("right", "wrong", "line", "words"),
    [
        ('who = "Chloé"', 'who = "Cloe"', 6, 'Did you mean "Chloé"?'),
        ("who =", "woh =", 6, 'Did you mean "who"?'),
        ("kind =", "knid =", 5, 'Did you mean "kind"'),
        ('"clue"', '"clew"', 5, 'Did you mean "clue"?'),
        ('"7,5 %"', "75", 7, 'Write "75%" or 0.75'),
        ('"7,5 %"', "75%", 7, 'Write if_mole = "75%"'),
        ('"7,5 %"', "0,75", 7, 'Write if_mole = "0,75"'),
        ('"7,5 %"', "3/4", 7, 'Write if_mole = "3/4"'),
        ('"7,5 %"', "nan", 7, "not a chance"),
        ('who = "Chloé"', "who = “Chloé”", 6, 'curly quotes do not work here. Write who = "Chloé"'),
        ('who = "Chloé"', "who = Chloé", 6, 'Write who = "Chloé"'),
        ('who = "Chloé"', "who = [Ann, Bo]", 6, 'Write who = ["Ann", "Bo"]'),
        ('who = "Chloé"', 'who = "Ann", "Bo"', 6, 'Write who = ["Ann", "Bo"]'),
        ('who = "Chloé"', 'who = "Chloé', 6, 'Write who = "Chloé"'),
        ('who = "Chloé"', 'who: "Chloé"', 6, 'Write who = "Chloé"'),
        ('who = "Chloé"', "who = Bo # gone", 6, 'Write who = "Bo" # gone'),
        ('who = "Chloé"', "who = Ann, Bo", 6, 'Write who = ["Ann", "Bo"]'),
        ("if_not = 0.5", "if_not = 0.5\noff = yes", 9, "Write off = true"),
        ("if_not = 0.5", 'if_not = 0.5\nnote = "\\o/" # c', 9, 'Write note = "\\\\o/" # c'),
        ("if_not = 0.5", "if_not = 0.5\n[trust]\nclue = 0x" + "f" * 5000, 10, "not a trust"),
        ("if_not = 0.5", "if_not = " + "[" * 5000, 8, "nested"),
        ("\n\n", "\npriors = { Ann: 0.5 }\n", 2, "Write priors = { Ann = 0.5 }"),
        ("\n\n", '\nformat = "' + "9" * 5000 + '"\n', 2, "Write format = 1"),
        (CLUE, '[[log]]\nepisode = 1\nkind = "money"\nwho = "Bo"\namount = 1,500', 7, "Write amount = 1500"),
        (CLUE, 'log = [\n  { kind = "reveal", episode = 2, who = Bo },\n]', 4, 'who = "Bo" },'),
        ("[[log]]", "[log]", 3, "Write [[log]]"),
        ("if_not = 0.5", "if_not = 0.5\noff = True", 9, "Write off = true"),
        ("if_not = 0.5", "if_not = 0.5\nepisode = 2", 9, "put [[log]] above"),
        ("if_not = 0.5", 'if_not = 0.5\ntitle = "Mine"', 9, "top of the file"),
        ("if_not = 0.5", "if_not = 0.5\n<<<<<<< HEAD", 9, "merge"),
        ("if_not = 0.5", "if_not = 0.5\n```", 9, "Remove the lines with ```"),
        ("if_not = 0.5", "if_not = 0.5\n[priors]\nChloé = 40%", 10, 'Write "Chloé" = "40%"'),
        ("if_not = 0.5\n", "", 5, "needs both"),
        ("episode = 1\n", "", 3, "Add episode = 1"),
        ('"Bo",', '"Bo", " bo",', 1, "twice"),
        ("\n\n", "\nformat = 2\n", 2, "needs a newer molehill"),
        ("\n\n", "\npriors = { Ann = 0.5, Bo = 0.5 }\n", 2, "nothing for Chloé"),
        ("\n\n", "\ntrust = { clue = 3 }\n", 2, "from 0 (ignore) to 2"),
    ],
)
def test_a_slip_gets_its_line_and_what_to_write(write, right, wrong, line, words):
    path = write((TOP + CLUE).replace(right, wrong, 1))
    [problem] = problems(path)
    assert str(problem).startswith(f"{path}:{line}: ")
    assert words in problem.message


def test_a_table_may_run_over_several_lines_on_every_python(write):
    assert load(write(TOP + "priors = {\nAnn = 0.5,\n}\n")).priors == {"Ann": 0.5}


@pytest.mark.parametrize(
    ("table", "line", "under", "belongs"),
    [
        ("[trust]\nclue = 1", "Ann = 0.4", "[trust]", "[priors]"),
        ("[trust]\nclue = 1", '"chloe" = "40%"', "[trust]", "[priors]"),
        ("[trust]\nclue = 1", "Ann = 40", "[trust]", "[priors]"),
        ("[trust]\nclue = 1", "format = 1", "[trust]", "top of the file"),
        ("[trust]\nclue = 1", 'title = "Mine"', "[trust]", "top of the file"),
        ("[trust]\nclue = 1", "episode = 2", "[trust]", "[[log]]"),
        ("[trust]\nclue = 1", 'man = ["Bo"]', "[trust]", "[sets]"),
        ("[priors]\nAnn = 0.4", "sabotage = 0.5", "[priors]", "[trust]"),
        ("[priors]\nAnn = 0.4", 'currency = "$"', "[priors]", "top of the file"),
        ("[priors]\nAnn = 0.4", 'kind = "clue"', "[priors]", "[[log]]"),
        ('[sets]\nman = ["Bo"]', "Ann = 0.4", "[sets]", "[priors]"),
        ('[sets]\nman = ["Bo"]', 'about = "question"', "[sets]", "top of the file"),
        ('[sets]\nman = ["Bo"]', 'friends = ["eva.toml"]', "[sets]", "top of the file"),
        (CLUE, "Ann = 0.4", "[[log]]", "[priors]"),
        (CLUE, "sabotage = 0.5", "[[log]]", "[trust]"),
        (CLUE, '"has a dog" = []', "[[log]]", "[sets]"),
    ],
)
def test_a_line_at_the_end_is_told_what_it_fell_under(write, table, line, under, belongs):
    text = f"{TOP}{table}\n{line}\n"
    try:
        snapshot = load_snapshot(write(text))
        [problem] = snapshot.warnings(snapshot.timeline)
    except SeasonError as error:
        [problem] = error.problems
    assert problem.line == text.count("\n")
    assert under in problem.cause
    assert belongs in problem.hint


def test_a_name_under_trust_still_opens_and_is_no_slip_if_it_is_a_tag(write):
    snapshot = load_snapshot(write(toml(clue("Bo", 2, tag="Ann"), trust={"Ann": 0.4, "Bo": 0.4})))
    assert [slip.cause for slip in snapshot.warnings(snapshot.timeline)] == ['"Bo" fell under [trust].']


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ([entry("suspicion", by="Bo", who="Bo")], "only themselves"),
        ([entry("exit", who="Bo"), entry("prize", exempt="Bo")], "has left"),
        (
            [
                entry("prize", jokers={"Bo": 2}),
                entry("test", jokers={"Bo": 1}),
                entry("prize", jokers={"Bo": -2}),
            ],
            "more jokers",
        ),
    ],
)
def test_slips_in_suspicions_and_prizes(write, log, words):
    snapshot = load_snapshot(write(toml(*log)))
    [slip] = snapshot.warnings(snapshot.timeline)
    assert words in slip.cause


@pytest.mark.parametrize(
    "log",
    [
        [clue("Zed", 2)],
        [entry("clue", who=[], ratio=2)],
        [entry("reveal", who=["Ann", "Bo"])],
        [entry("exit", who="Bo"), clue("Bo", 2, episode=12)],
    ],
)
def test_what_is_wrong_in_a_question_is_not_put_in_the_words_of_the_show(write, log):
    try:
        snapshot = load_snapshot(write(toml(*log, about="question")))
        found = snapshot.warnings(snapshot.timeline)
    except SeasonError as error:
        found = error.problems
    assert found
    assert not re.search("mole|candidate|episode", " ".join(problem.message for problem in found))


def test_all_problems_come_at_once(write):
    split = '[[log]]\nepisode = 1\nkind = "split"\n'
    split += 'groups = [{who = "Ann", chance = 0.4}, {who = "Bo", chance = 0.5}]\n'
    text = (
        TOP
        + CLUE.replace('"7,5 %"', "75%")
        + CLUE.replace("Chloé", "Zed").replace("0.5", "50")
        + OUT
        + OUT
        + split
    )
    found = [(problem.line, problem.in_full) for problem in problems(write(text))]
    wanted = [
        (7, "quotes"),
        (13, "entry 2 (clue, episode 1)"),
        (15, '"50%"'),
        (25, "already left"),
        (30, "90%"),
    ]
    assert [line for line, _ in found] == [line for line, _ in wanted]
    assert all(words in message for (_, words), (_, message) in zip(wanted, found, strict=True))


def test_one_problem_hides_no_other(write):
    split = entry("split", groups=[{"who": "Ann", "chance": 0.4}, {"who": "Bo", "chance": 0.5}], notes="")
    text = toml(
        split, clue(["Ann", "Bo", "Cy", "Di"], 0), priors={"Ann": 0.7, "Bo": 0.7}, trust={"clue": 0, "odd": 9}
    )
    found = " ".join(problem.message for problem in problems(write(text)))
    assert all(words in found for words in ("140%", "not a trust", '"note"?', "90%"))
    assert "everyone. Soften" not in found
    unclosed = problems(write(TOP.replace("]", "") + CLUE.replace("who", "woh")))
    assert [problem.line for problem in unclosed] == [1, 6]


def test_a_broken_test_does_not_make_the_return_after_it_a_problem(write):
    assert len(problems(write(toml(entry("test", out="Boo"), entry("return", who="Bo"))))) == 1


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (TOP.encode("cp1252"), "not UTF-8"),
        (TOP.encode("utf-16"), "not UTF-8"),
        (b"# soon\n", "candidates is missing"),
    ],
)
def test_files_that_are_no_season(write, content, words):
    assert words in problems(write(content))[0].message


def test_a_folder_and_a_missing_file(tmp_path):
    assert "folder" in problems(tmp_path)[0].message
    assert "no such file" in problems(tmp_path / "gone.toml")[0].message


@pytest.mark.parametrize(
    "vary",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace('"clue"', '" Clue"').replace('who = "Chloé"', 'who = " CHLOE "'),
        lambda text: text.replace('who = "Chloé"', unicodedata.normalize("NFD", 'who = ["Chloé", "chloé"]')),
        lambda text: text.replace("0.5", '"0,5"').replace("\n", "  \n\t").rstrip(),
    ],
)
def test_ordinary_variation_gives_the_same_odds(write, vary):
    text = TOP + CLUE + OUT
    assert replay(load(write(vary(text)))).odds == replay(load(write(text))).odds


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (toml(candidates=[f"P{number}" for number in range(101)]), "limit of 100"),
        (TOP + OUT * 20_001, "limit of 20,000"),
        (toml(clue("Bo", 2, episode=201)), "limit of 200"),
        (TOP + "#" * 5_000_000, "limit of 5 MB"),
        (TOP + "log = " + "[" * 100_000 + "]" * 100_000, "nested"),
        (TOP + "a" + ".a" * 100_000 + " = 1", "nested"),
        (TOP + "a" + '."a"' * 100_000 + " = 1", "nested"),
    ],
    ids=["candidates", "entries", "episode", "bytes", "brackets", "dots", "quoted dots"],
)
def test_past_a_limit_the_refusal_names_it(write, text, words):
    assert words in problems(write(text))[0].message


def test_likely_slips_are_warnings(write):
    log = [entry("test", out="Bo"), clue("Bo", 2, episode=3, tag="sabotage")]
    snapshot = load_snapshot(write(toml(*log, trust={"sabotag": 0.5})))
    warnings = snapshot.warnings(snapshot.timeline)
    assert [(warning.line, warning.warning) for warning in warnings] == [(2, True), (9, True)]
    assert "sabotage" in warnings[0].message
    assert "Bo left in episode 1" in warnings[1].message


JUNK = [
    '"',
    "[",
    "]",
    "{}",
    "[]",
    "=",
    "\n",
    "0",
    "-1",
    "1e400",
    "nan",
    "true",
    '"Ann"',
    '""',
    "[[log]]\n",
    "2020-01-01",
    "9" * 5000,
    "\0",
    "“",
    "[[1]]",
    "{ a = 1 }",
    "1e-320",
    "1e308",
]


@pytest.mark.parametrize("seed", range(12))
def test_fuzzed_seasons_give_odds_or_a_clear_message(seed, write, molehill):
    random = Random(seed)
    clean = toml_of(any_season(random, entries=24) | {"priors": {"Bo": "20%"}, "trust": {"sabotage": 0.5}})
    for _ in range(40):
        tokens = re.findall(r'"[^"]*"|[\w.]+|\s+|.', clean)
        for _ in range(random.randint(1, 3)):
            tokens[random.randrange(len(tokens))] = random.choice(
                [*JUNK, "", random.choice(tokens), random.choice(tokens)]
            )
        path = write("".join(tokens))
        status, _, errors = molehill("check", path)
        assert status == bool(errors)
        for message in errors.splitlines():
            assert re.match(rf"{re.escape(str(path))}:\d+: \S", message)
            assert not re.search("pydantic|Input should|Field required|Value error", message)
        assert molehill("odds", path, "--json")[0] == status


@pytest.mark.parametrize("written", ["{ Ann = 1", "{ Ann = 1,", "{\n  Ann = 1,"])
@pytest.mark.parametrize("below", ["", "passed = { Bo = 1 }\n", "\n" + CLUE])
def test_a_table_that_is_not_closed_is_named_where_it_opens(write, written, below):
    [problem] = problems(write(f'{TOP}[[log]]\nepisode = 1\nkind = "attempts"\nfailed = {written}\n{below}'))
    assert (problem.line, problem.cause) == (6, "this table lacks its closing brace.")


@pytest.mark.parametrize("line", ['who = "Ann"', 'exempt = ["Ann", "Bo"]', 'out = "Bo"'])
def test_a_line_that_makes_a_set_by_accident_is_named(molehill, write, line):
    text = 'candidates = ["Ann", "Bo", "Cy"]\n\n[sets]\nman = ["Bo"]\n' + line
    _, output, errors = molehill("check", write(text))
    assert "fell under [sets]. It belongs to an entry" in output + errors
    used = f'\n[[log]]\nepisode = 1\nkind = "clue"\nratio = 2\nwho = "{line.split()[0]}"\n'
    assert "fell under" not in "".join(molehill("check", write(text + used))[1:])
