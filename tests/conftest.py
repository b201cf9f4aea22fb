import asyncio
import inspect
import json
from pathlib import Path
from tempfile import mkdtemp

import pyperclip
import pytest

import translations
from molehill import language
from molehill.cli.main import main
from molehill.system import region


def pytest_configure(config):
    if not hasattr(config, "workerinput"):
        translations.compile_all()


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def private_home(homes, monkeypatch):
    """No test sees or touches the real settings, seasons or kept versions."""
    # pytest numbers a folder by listing all the others, which is slow after thousands of tests.
    home = Path(mkdtemp(dir=homes))
    monkeypatch.setenv("MOLEHILL_HOME", str(home))
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("NO_COLOR", "VISUAL", "EDITOR"):
        monkeypatch.delenv(name, raising=False)
    return home


@pytest.fixture(autouse=True)
def in_english(monkeypatch):
    """Whatever the language and region of this machine."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_NUMERIC"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setattr(region, "_marks_on_windows", lambda: None)
    monkeypatch.setattr(region, "_mac_settings", dict)
    yield
    language.use("en")


@pytest.fixture
def in_dutch(in_english, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "nl")
    language.use("nl")


@pytest.fixture
def molehill(capsys):
    """Runs a command, and returns its exit status, output and error output."""

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def as_json(molehill):
    """Runs a command with --json, and returns its answer. It must succeed."""

    def run(*words):
        status, output, errors = molehill(*words, "--json")
        assert status == 0, errors
        return json.loads(output)

    return run


@pytest.fixture
def as_words(molehill):
    """Runs a command, and returns its output on one line, with single spaces. It must succeed."""

    def run(*words):
        status, output, errors = molehill(*words)
        assert status == 0, errors
        return " ".join(output.split())

    return run


@pytest.fixture
def clipboard(monkeypatch):
    """Stands in for the system's clipboard, and lists what was copied."""
    copies = []
    monkeypatch.setattr(pyperclip, "copy", copies.append)
    return copies


@pytest.fixture
def write(tmp_path):
    """Writes a season's text, exactly as given, and returns its path."""

    def write(text, name="season.toml"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    if inspect.iscoroutinefunction(pyfuncitem.obj):
        names = inspect.signature(pyfuncitem.obj).parameters
        asyncio.run(pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in names}))
        return True
    return None
