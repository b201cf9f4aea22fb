"""Reading a line. It is a fact only if all of it is understood, and otherwise a note."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from molehill.errors import BadValue
from molehill.language import tr
from molehill.lines.clauses import CLAUSES, SHORT_CLAUSES
from molehill.lines.patterns import Built, Pattern, SentenceMatch, compiled, letters_of
from molehill.lines.scene import Meaning, Scene
from molehill.lines.sentences import SENTENCES, SHORT_SENTENCES
from molehill.lines.tokens import FILLERS, Token, readings_of, tokens_of
from molehill.lines.vocabulary import CURRENCIES, MEANINGS
from molehill.season.entries import KINDS
from molehill.season.lists import visible
from molehill.season.names import nearest, one_or_list, tidy
from molehill.season.reading import Raw, plain
from molehill.season.strengths import tag_of, worded_ratio
from molehill.season.typed import first_item
from molehill.wording import Wording

_DATE, _TIME = r"\d{1,4}[-/.]\d{1,2}(?:[-/.]\d{1,4})?", r"\d\d?[:.]\d\d(?::\d\d)?(?:\s?[ap]\.?m\.?)?"
_STAMP = rf"(?:{_DATE},? {_TIME}|{_TIME},? {_DATE})"
_FROM_A_CHAT = re.compile(rf"(?i)\s*(?:\[(?:{_STAMP}|{_TIME})\]|{_STAMP} -) (?:~\s)?([^:]+):\s*")
_BULLET = re.compile(r"\s*(?:(?:[-–—*]|#+|\d+[.)])\s+|[•·▪◦]\s*)?")
_BREAKS = ("stop", "comma", "and")
_NAMES = ("name", "set")
_MOST_TOKENS_IN_CLAUSES, _MOST_TOKENS_IN_A_NEAR_MISS = 300, 12

_Clauses = list[tuple[re.Match[str], Pattern[list[Raw]]]]


class Incomplete(BadValue):
    """A line does not fit the word that was chosen, and no one word is to blame."""


def read(line: str, scene: Scene) -> Meaning:
    """What a line means. One that is not fully understood is a note.

    Raises MolehillError if a question is left open, or if the line does not fit the word that was chosen.
    """
    text = visible(line)
    if chat := _FROM_A_CHAT.match(text):
        text, scene = text[chat.end() :], replace(scene, sender=chat[1].strip())
    text = _BULLET.sub("", text, count=1).strip()
    if scene.chosen == "task":
        return Meaning(task=text)
    if not (text or scene.chosen):
        return Meaning()
    tokens = tokens_of(text, scene.roster, scene.playing)
    if not scene.chosen:
        # In "I suspect Bo", the I is not Isa.
        tokens = [token._replace(otherwise="") if token.kind == "pronoun" else token for token in tokens]
    try:
        if scene.chosen == "note":
            raise BadValue("" if text else tr("Type what you saw."))
        meaning = _Reader(text, tokens, scene).meaning()
    except BadValue as refusal:
        if scene.chosen and (scene.chosen != "note" or not text):
            raise refusal if refusal.cause else Incomplete(tr("This does not say enough yet.")) from None
        meaning = Meaning([_note(text, tokens, scene)], obstacle="" if scene.leaning else refusal.cause)
    if meaning.episode is not None:
        scene = replace(scene, episode=meaning.episode, task="")
    tag = next((token.text[1:].replace("_", " ") for token in tokens if token.kind == "tag"), "")
    filed = [_filed(entry, tag_of(tag, scene.tags), scene) for entry in meaning.entries]
    return replace(meaning, entries=filed)


def without_chat_stamp(line: str) -> str:
    """A chat's line without its date and time. The sender's name stays."""
    found = _FROM_A_CHAT.match(visible(line))
    return visible(line)[found.start(1) :] if found else line


def named_in(text: str, scene: Scene) -> list[str]:
    """Whom a note is about: its whole names, and a start of a name that it opens with."""
    return _named(tokens_of(text, scene.roster, scene.playing), scene)


def names_and_note(text: str, scene: Scene) -> tuple[list[str], str] | None:
    """The names that a text opens with, and the words after them. None if it is not made up so."""
    for tokens in readings_of(tokens_of(text, scene.roster, scene.playing)):
        match = compiled("who=options", False).match(letters_of(tokens))
        if match and _may_open_a_note(tokens[match.end() :]):
            note = text[tokens[match.end() - 1].end :].lstrip(" ,;:")
            return SentenceMatch(match, tokens, text, scene).people("who"), note
    return None


class _Reader:
    """Finds the one way in which a line's tokens make sentences."""

    def __init__(self, text: str, tokens: Sequence[Token], scene: Scene) -> None:
        self.text, self.scene = text, scene
        self.tokens = [token for token in tokens if token.kind != "tag"]
        self._tags = [token for token in tokens if token.kind == "tag"]
        self._sentences = self._in_order(SENTENCES, SHORT_SENTENCES)
        self._clauses = self._in_order(CLAUSES, SHORT_CLAUSES)
        self._refusal: BadValue | None = None

    def meaning(self) -> Meaning:
        """The first reading that makes sense. Raises BadValue with what was in the way, which may be ""."""
        for tokens, end in self._readings():
            if meaning := self._meaning_of(tokens, self.text[:end]):
                return self._with_note(meaning, end)
        raise self._refusal or BadValue(self._obstacle())

    def _in_order(
        self, full: Sequence[Pattern[Built]], short: Sequence[Pattern[Built]]
    ) -> list[tuple[re.Pattern[str], Pattern[Built]]]:
        """The patterns to try. The chosen word's own go first: "bo 500 joker" is then a cost and a joker."""
        chosen = self.scene.chosen
        own = [each for each in (*full, *short) if chosen and each.word == chosen]
        return [(compiled(each.shape, each in own), each) for each in (*own, *full)]

    def _readings(self) -> Iterator[tuple[list[Token], int]]:
        """Tokens that may be the whole fact, each with where in the text the note would then start."""
        colons = [at for at, token in enumerate(self.tokens) if token.kind == "colon"]
        for cut in (len(self.tokens), *colons[:2]):
            end = self.tokens[cut].start if cut < len(self.tokens) else len(self.text)
            yield from ((tokens, end) for tokens in readings_of(self.tokens[:cut]))
        if self.scene.chosen and not self._refusal:
            first_unknown = next((at for at, token in enumerate(self.tokens) if token.kind == "word"), None)
            for tokens in readings_of(self.tokens) if first_unknown else ():
                last = next(at for at, token in enumerate(tokens) if token.kind == "word")
                for cut in range(last, 0, -1):
                    if tokens[cut - 1].kind not in _BREAKS and _may_open_a_note(tokens[cut:]):
                        yield tokens[:cut], tokens[cut - 1].end

    def _with_note(self, meaning: Meaning, end: int) -> Meaning:
        """`meaning`, with the text from `end` on as the note of its first kind of entry."""
        note = self.text[end:]
        for tag in self._tags[:1]:
            note = note.replace(tag.text, "", 1)
        if not (note := tidy(note).lstrip(" ,;:")):
            return meaning
        first, *others = meaning.entries or [{"kind": "note"}]
        alike = [entry | {"note": note} if entry["kind"] == first["kind"] else entry for entry in others]
        return replace(meaning, entries=[first | {"note": note}, *alike])

    def _meaning_of(self, tokens: list[Token], text: str) -> Meaning | None:
        """The tokens as one sentence, or else as clauses. The first refusal is kept for the viewer."""
        letters = letters_of(tokens)
        kept = [at for at, token in enumerate(tokens) if token.kind not in ("stop", "comma")] or [-1]
        start, end = max(0, kept[0]), kept[-1] + 1
        for regex, sentence in self._sentences:
            if match := regex.fullmatch(letters, start, end):
                try:
                    return self._checked(sentence.build(SentenceMatch(match, tokens, text, self.scene)))
                except BadValue as refusal:
                    self._refusal = self._refusal or (refusal if refusal.cause else None)
        try:
            entries: list[Raw] = []
            for match, clause in self._clauses_in(tokens, start, end) or ():
                entries += clause.build(SentenceMatch(match, tokens, text, self.scene, entries))
            signs = (sign for token in tokens for sign in CURRENCIES if sign in (token.kind, *token.text))
            meaning = Meaning(_merged(entries, self.scene), currencies=tuple(signs))
            return self._checked(meaning) if entries else None
        except BadValue as refusal:
            self._refusal = self._refusal or refusal
            return None

    def _checked(self, meaning: Meaning) -> Meaning:
        """`meaning`, unless a question has no such kind of entry: that raises BadValue."""
        kinds = (KINDS[entry["kind"]] for entry in meaning.entries)
        if self.scene.roster.wording is Wording.QUESTION and not all(kind.suits_question for kind in kinds):
            raise BadValue("")
        return meaning

    def _clauses_in(self, tokens: list[Token], first: int, last: int) -> _Clauses | None:
        """The clauses in turn. A line breaks at a full stop sooner than at a comma, and so on."""
        letters, kinds = letters_of(tokens), [token.kind for token in tokens]

        def rank(end: int) -> tuple[int, int]:
            return (_BREAKS.index(kinds[end]) if kinds[end] in _BREAKS else len(_BREAKS), -end)

        def may_break(end: int) -> bool:
            is_between_names = kinds[end - 1] in _NAMES and kinds[end] in _NAMES
            return kinds[end - 1] not in _BREAKS and (self.scene.chosen == "prize" or not is_between_names)

        ends = sorted(filter(may_break, range(first + 1, last)), key=rank)

        @cache
        def clauses_from(start: int) -> _Clauses | None:
            for end in (last, *(end for end in ends if end > start)):
                for regex, clause in self._clauses:
                    if match := regex.fullmatch(letters, start, end):
                        following = next((at for at in range(end, last) if kinds[at] not in _BREAKS), end)
                        if (rest := [] if end == last else clauses_from(following)) is not None:
                            return [(match, clause), *rest]
                        break
            return None

        return clauses_from(first) if "word" not in kinds and last <= _MOST_TOKENS_IN_CLAUSES else None

    def _obstacle(self) -> str:
        """The word that kept the line from being a fact, if it came close or its word was chosen."""
        tokens, scene = [token for token in self.tokens if token.kind not in FILLERS], self.scene
        unknown = [token.text for token in tokens if token.kind == "word"]
        if scene.chosen and unknown:
            # If it was meant as a name, this raises with what is wrong with it.
            first_item(unknown[0], scene.roster, scene.playing)
        if len(tokens) > _MOST_TOKENS_IN_A_NEAR_MISS or not any(token.kind in _NAMES for token in tokens):
            return ""
        if unknown and (meant := nearest(unknown[0], (*scene.roster.names, *MEANINGS), closeness=0.8)):
            mended = tokens_of(self.text.replace(unknown[0], meant, 1), scene.roster, scene.playing)
            if any(self._clauses_in(each, 0, len(each)) for each in readings_of(mended)):
                return tr("“{word}” is in the way. Did you mean “{meant}”?", word=unknown[0], meant=meant)
        is_close = any(token.kind not in ("word", *_NAMES, *_BREAKS, "colon") for token in tokens)
        spare = (
            token.text
            for at, token in enumerate(tokens)
            if self._clauses_in(tokens[:at] + tokens[at + 1 :], 0, len(tokens) - 1)
        )
        word = unknown[0] if unknown else next(spare, "")
        return tr("“{word}” is in the way.", word=word) if word and is_close else ""


def _filed(entry: Raw, tag: str, scene: Scene) -> Raw:
    """An entry with its episode, task and tag, and without the keys that say nothing."""
    kind = entry["kind"]
    task = scene.task if KINDS[kind].joins_task else ""
    whole = {"episode": scene.episode, "kind": kind, "task": task} | entry
    whole |= {"tag": entry.get("tag") or tag, "note": whole.pop("note", "")}
    needed = [key for key, field in KINDS[kind].model_fields.items() if field.is_required()]
    return {
        key: plain(value) for key, value in whole.items() if key in needed or value not in ("", [], {}, None)
    }


def _named(tokens: Sequence[Token], scene: Scene) -> list[str]:
    names = []
    for at, token in enumerate(tokens):
        # The "'s" of "Bo's coat" is no part of the name.
        typed = re.sub("['’]s$", "", token.text)
        is_a_start = at == 0 and token.kind == "name" and not token.otherwise
        if is_a_start or (token.kind in ("name", "word") and scene.roster.is_whole(typed)):
            matches = scene.roster.starting(typed, scene.playing)
            if len(matches) == 1:
                names += matches
    return list(dict.fromkeys(names))


def _note(text: str, tokens: Sequence[Token], scene: Scene) -> Raw:
    """A note, or the clue that the arrows make of it."""
    who = _named(tokens, scene)
    if scene.leaning and (who := who or scene.picked):
        return {"kind": "clue", "who": one_or_list(who), "ratio": worded_ratio(scene.leaning), "note": text}
    return {"kind": "note", "who": one_or_list([*dict.fromkeys((*scene.marked, *who))]), "note": text}


def _may_open_a_note(rest: Sequence[Token]) -> bool:
    """Whether the rest of a line may be a note.

    A name or a number at its start was meant as one, and "not" would turn the fact around.
    """
    words = [token.kind for token in rest if token.kind not in _BREAKS]
    return bool(words) and words[0] not in (*_NAMES, "number", "ratio") and "not" not in (words[0], words[-1])


def _merged(parts: Sequence[Raw], scene: Scene) -> list[Raw]:
    """The clauses' entries, with one prize, one count of attempts and one test at most.

    A test takes the prizes as played.
    """
    has_a_test = any(part["kind"] == "test" for part in parts)
    entries: list[Raw] = []
    merging: dict[str, Raw] = {}
    for part in parts:
        kind = "test" if has_a_test and part["kind"] == "prize" else part["kind"]
        if kind not in ("prize", "attempts", "test"):
            entries.append(part)
            continue
        if kind not in merging:
            entries.append(merging.setdefault(kind, {}))
        entry = merging[kind]
        for key, value in (part | {"kind": kind}).items():
            if isinstance(value, dict):
                counts = Counter[str](entry.get(key, {}))
                counts.update(value)
                value = dict(counts)
            entry[key] = entry.get(key, []) + value if isinstance(value, list) else value
    if test := merging.get("test"):
        _complete_test(test, scene)
    return entries


def _complete_test(test: Raw, scene: Scene) -> None:
    """Fills in what a test's line leaves unsaid: what was played, and whether it ends a cliffhanger."""
    if "not_exempt" in test or min(test.get("jokers", {}).values(), default=0) < 0:
        raise BadValue(tr("Log what is given up on a line of its own."))
    if "out" not in test and "unseen" not in test:
        raise BadValue(tr("That goes on the test's line, as in “dirk out, bo 2 jokers”."))
    if "exempt" not in test and not test.get("jokers"):
        test |= scene.lookups.held()
    if "settles" not in test:
        test["settles"] = scene.lookups.settles(_filed(test, "", scene)) or None
