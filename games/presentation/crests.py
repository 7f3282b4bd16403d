"""The crest that is drawn from two colours. Its paths use only M, L, Q and z."""

from typing import NamedTuple

WIDTH, HEIGHT = 36, 40
INK = "#1d1b16"
SHIELD = "M2 2L34 2L34 21Q34 33 18 38Q2 33 2 21z"
PATTERNS = (
    "M18 2L34 2L34 21Q34 33 18 38z",
    "M2 12L34 12L34 21L2 21z",
    "M8 2L15 2L15 37L8 33zM21 2L28 2L28 33L21 37z",
    "M2 7L18 18L34 7L34 16L18 27L2 16z",
    "M2 2L10 2L32 28L26 34L2 7z",
)


class Crest(NamedTuple):
    slug: str
    main_colour: str
    second_colour: str
    upload: str = ""
    """The name of a picture, which takes the place of the drawing."""

    @property
    def pattern(self) -> str:
        return PATTERNS[sum(self.slug.encode()) % len(PATTERNS)]
