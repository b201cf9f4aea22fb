"""The words of a line. English and Dutch are both understood, whatever the language on screen."""

from collections.abc import Callable

from molehill.language import current
from molehill.season.names import ALL, AND, EXCEPT, NOBODY, NOT, OR, REST, bare

# By what they mean: the English and the Dutch. The first of each is the one that Molehill writes, and a slash
# gives its plural.
# fmt: off
WORDS = {
    "suspicious": ("suspicious, is sus", "verdacht, doet verdacht"),
    "innocent":   ("innocent", "onschuldig"),
    "against":    ("against", "tegen"),
    "suspects":   ("suspects/suspect, suspected, thinks, think, thinks that, thinks it's, thinks it is, "
                   "reckons, distrusts, picks, votes for, ->, →",
                   "verdenkt/verdenken, wantrouwt, denkt, denken, denkt aan, denken aan, denkt dat, zit, "
                   "zitten, zit op, zitten op, kiest, kiest voor, gaat voor, gaat op, stemt op, "
                   "wijst naar, noemt, twijfelt tussen"),
    "answers":    ("answers/answer, answered, spreads, spreads over, splits between, goes all in on",
                   "antwoordt/antwoorden, antwoord, antwoordde, vult, vullen, spreidt, spreidt over, "
                   "zet alles op, gaat all in op"),
    "in":         ("in, in episode", "in, in aflevering, in afl"),
    "mole":       ("mole, as the mole", "mol, als mol"),

    "won":        ("won, wins, win, earns, earn, earned, makes, make, made, adds, add, added, brings back, "
                   "bring back, brought back",
                   "won/wonnen, gewonnen, wint, winnen, verdient, verdienen, verdiende, verdienden, "
                   "verdiend, haalt, halen, opgehaald"),
    "lost":       ("lost, loses, lose, costs, cost, costs the group, blew, blows, gives up, give up",
                   "verloor/verloren, verliest, verliezen, verlies, verspeelt, verspelen, verspeelde, "
                   "verspeeld, kost, kosten, kostte, kost de groep, kost de pot, kwijt"),
    "with":       ("with, helped by, with help from", "met, geholpen door, met hulp van"),
    "€":          ("euro, euros, eur", "euro"),
    "$":          ("dollar, dollars", "dollar"),
    "£":          ("pound, pounds", "pond"),

    "gets":       ("gets/get, got, takes, take, took, buys, buy, bought, finds, found, picks up, "
                   "picked up",
                   "krijgt/krijgen, kreeg, gekregen, pakt, pakken, pakte, gepakt, neemt, nemen, koopt, "
                   "kopen, gekocht, vindt, vond, gevonden"),
    "gives":      ("gives/give, gave", "geeft/geven, gaf, gegeven"),
    "loses":      ("loses/lose", "verliest/verliezen"),
    "plays":      ("plays/play, played, uses, use, used", "speelt/spelen, gebruikt, gebruiken, zet, ingezet"),
    "joker":      ("joker/jokers", "joker/jokers, pasvraag, pasvragen"),
    "exemption":  ("exemption, exemptions", "vrijstelling, vrijstellingen"),
    "exempt":     ("exempt", "vrijgesteld"),
    "to":         ("to", "aan"),
    "for":        ("for", "voor"),

    "failed":     ("failed, fails, fail", "faalt/falen, faalde, gefaald"),
    "passed":     ("passed, passes, pass, succeeds, succeeded", "slaagt/slagen, slaagde, geslaagd"),

    "out":        ("out, eliminated, been eliminated, goes home, gets the red screen",
                   "eruit, valt af, vallen af, viel af, afgevallen, naar huis, gaat naar huis, "
                   "moet naar huis, ligt eruit, krijgt rood scherm, krijgt een rood scherm"),
    "survives":   ("survives/survive, survived", "overleeft/overleven"),
    "unseen":     ("unseen", "ongezien"),
    "reds":       ("red, reds, red screens", "rood, rode, rode schermen"),
    "settles":    ("settles", "ontknoping"),
    "new_test":   ("new test", "nieuwe test"),

    "quits":      ("quits/quit", "stopt/stoppen, gestopt"),
    "back":       ("is back/are back, back, returns, comes back", "is terug/zijn terug, terug, komt terug"),
    "joins":      ("joins/join, joined", "komt erbij/komen erbij, erbij"),
    "new_mole":   ("new mole", "nieuwe mol"),
    "after":      ("after", "na"),
    "reveal":     ("reveal", "onthulling"),

    "groups":     ("groups", "groepen"),
    "stake":      ("stake, i stake, i put, my stake", "inzet, ik zet, mijn inzet"),
    "all_on":     ("all on, everything on", "alles op"),
    "nothing":    ("nothing", "niets, niks"),
    "by":         ("by", "door"),
    "points":     ("points", "punten"),
    "balance":    ("balance", "saldo"),
    "poll":       ("poll", "peiling"),
    "gut":        ("gut", "gevoel"),
    "votes":      ("votes, vote", "stemmen, stem"),
    "episode":    ("episode, ep, ep.", "aflevering, afl, afl."),
    "step":       ("step", "stap"),
    "task":       ("task", "opdracht"),

    "all":        ("all, group, the group, pot", "iedereen, groep, de groep, pot"),
    "nobody":     ("nobody", "niemand"),
    "not":        ("not", "niet"),
    "except":     ("except, but not", "behalve, maar niet"),
    "and":        ("and", "en"),
    "or":         ("or", "of"),
    "2":          ("two", "twee"),
    "3":          ("three", "drie"),
    "4":          ("four", "vier"),
    "5":          ("five", "vijf"),

    "pronoun":    ("i, we, he, she, they", "ik, we, wij, hij, ze, zij"),
    "article":    ("a, an, the, one", "een, de, het"),
    "filler":     ("is, are, has, have, each, for the pot, to the pot",
                   "is, zijn, heeft, hebben, elk, voor de pot, in de pot"),
    "on":         ("on", "op"),
}
# fmt: on
CURRENCIES = "€$£"
# These are also the words between names in a form.
_IN_LISTS = {"all": ALL, "rest": REST, "nobody": NOBODY, "not": NOT, "and": AND, "or": OR, "except": EXCEPT}
_MARKS = {"comma": ",", "stop": ";.!", "colon": ":", "slash": "/", "equals": "=", "filler": "()"}


def spellings(meaning: str, language: str) -> list[str]:
    return WORDS[meaning][language == "nl"].replace("/", ", ").split(", ")


# A spelling that has two rows means the first.
MEANINGS = {
    bare(spelling): meaning
    for meaning, words in reversed(
        [
            *((meaning, spellings(meaning, "en") + spellings(meaning, "nl")) for meaning in WORDS),
            *_IN_LISTS.items(),
            *_MARKS.items(),
        ]
    )
    for spelling in words
}


def word(meaning: str, count: int = 1, is_a_name: Callable[[str], object] = lambda _: False) -> str:
    """The word as Molehill writes it, or another for it if someone in the cast is called so."""
    forms = WORDS[meaning][current() == "nl"].partition(",")[0].split("/")
    choices = (forms[-1] if count != 1 else forms[0], *spellings(meaning, "en"), *spellings(meaning, "nl"))
    return next((choice for choice in choices if not is_a_name(choice)), choices[0])
