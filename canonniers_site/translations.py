"""Compiles the message catalogues, so that nobody needs gettext to see the site in French."""

import os
from pathlib import Path

LOCALE = Path(__file__).parent / "locale"


def compile_catalogues() -> None:
    for source in LOCALE.glob("*/LC_MESSAGES/*.po"):
        compiled = source.with_suffix(".mo")
        if compiled.exists() and compiled.stat().st_mtime >= source.stat().st_mtime:
            continue
        import polib

        # Several processes may start at once; none must read a half-written file.
        partial = compiled.with_suffix(f".{os.getpid()}.mo")
        polib.pofile(str(source)).save_as_mofile(str(partial))
        partial.replace(compiled)
