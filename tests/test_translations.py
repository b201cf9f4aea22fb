"""Every sentence has a current translation, with the same placeholders."""

import ast
import re
from string import Formatter

import pytest

import translations
from molehill.wording import COUNTED_FOR_A_QUESTION, FOR_A_QUESTION

UPDATE = "Run: python translations.py"


@pytest.fixture(scope="module", params=translations.PO_FILES, ids=lambda path: path.parents[1].name)
def messages(request):
    return [message for message in translations.read(request.param) if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text, is_argparse):
    if is_argparse and "%" in text:
        return sorted(re.findall(r"%(?:\(\w+\))?[sr]", text))
    try:
        return {parts[1:] for parts in Formatter().parse(text) if parts[1] is not None}
    except ValueError:
        return "a lone brace"


def test_the_sentences_are_those_of_the_source(messages):
    in_source = {tuple(forms(message.id)) for message in translations.sentences_in_source() if message.id}
    translated = {tuple(forms(message.id)) for message in messages}
    assert not in_source - translated, f"These are missing. {UPDATE}"
    assert not translated - in_source, f"These are outdated. {UPDATE}"


def test_none_is_empty_or_fuzzy(messages):
    assert not [message.id for message in messages if message.fuzzy or not all(forms(message.string))]


def test_placeholders_and_options_are_the_same(messages):
    for message in messages:
        is_argparse = "python-format" in message.flags
        for english, translated in zip(forms(message.id), forms(message.string), strict=True):
            assert placeholders(translated, is_argparse) == placeholders(english, is_argparse), english
            options, kept = (set(re.findall(r"--[a-z][a-z-]*[a-z]", text)) for text in (english, translated))
            assert kept == options, english


def test_no_sentence_is_built_before_it_is_translated():
    for path in translations.PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "trn", "N_"):
                sentence = node.args[0]
                is_chosen = isinstance(sentence, ast.IfExp) and isinstance(sentence.body, ast.Constant)
                assert not (is_chosen or isinstance(sentence, ast.JoinedStr | ast.BinOp)), (path, node.lineno)


def test_a_questions_wording_replaces_only_sentences_that_the_source_has():
    in_source = {forms(message.id)[0] for message in translations.sentences_in_source()}
    assert not {*FOR_A_QUESTION, *COUNTED_FOR_A_QUESTION} - in_source
