"""Telling when two spellings are one name."""

import re
import unicodedata
from functools import lru_cache

_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d"})
_IGNORED = re.compile(r"[\s\u0300-\u036f'’‘`´ʼ.\-‐‑–—]")
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\ufeff\ufffe\uffff]"
)


def tidy(text: str) -> str:
    """The text as it should be stored: one line, single spaces, nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The same for spellings that differ in case, accents, spaces, hyphens, dots or apostrophes."""
    decomposed = unicodedata.normalize("NFKD", tidy(name)).casefold()
    return _IGNORED.sub("", decomposed).translate(_LETTERS)
