"""Compiles the translations into the wheel, which would otherwise stay in English."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # Run by path: importing the package would need Django and Celery at build time.
        module = runpy.run_path(str(Path(self.root, "canonniers_site", "translations.py")))
        module["compile_catalogues"]()
