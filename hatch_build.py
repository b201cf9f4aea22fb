"""Compiles the translations for every kind of install, an editable one too."""

from pathlib import Path
from runpy import run_path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, object]) -> None:
        run_path(str(Path(self.root) / "translations.py"))["compile_all"]()
