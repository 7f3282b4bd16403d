"""The picture that a chat shows with a link: crests, and a score. Names are in the link's title."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from django.core.files.storage import default_storage
from django.http import HttpResponse
from PIL import Image, ImageDraw, ImageFont, ImageOps

from games.presentation.crests import HEIGHT, INK, SHIELD, WIDTH, Crest

Point = tuple[float, float]
Score = tuple[int, int]

SIZE = 1200, 630
BAIZE, CREAM, GOLD = "#14532d", "#fbf4e2", "#f0bd45"
SCALE, SMOOTHING = 7, 3
KEPT_SECONDS = 300
WHITES_AND_GREENS = Crest("d", "#ffffff", "#ffffff"), Crest("d", "#23853f", "#23853f")


def response(crests: tuple[Crest, ...], score: Score | None = None) -> HttpResponse:
    """Two crests stand on either side of the score, or of a dash."""
    headers = {"Cache-Control": f"max-age={KEPT_SECONDS}"}
    return HttpResponse(_png(crests, score), content_type="image/png", headers=headers)


@lru_cache(64)
def _png(crests: tuple[Crest, ...], score: Score | None) -> bytes:
    picture, middle = Image.new("RGB", SIZE, BAIZE), SIZE[1] // 2
    draw = ImageDraw.Draw(picture)
    draw.rounded_rectangle((40, 90, SIZE[0] - 40, SIZE[1] - 90), 40, CREAM, GOLD, 12)
    centres = {1: [600], 2: [230, 970], 3: [270, 600, 930]}.get(len(crests), [])
    for crest, centre in zip(crests, centres, strict=False):
        drawn = _crest(crest)
        picture.paste(drawn, (centre - drawn.width // 2, middle - drawn.height // 2), drawn)
    if len(crests) == 2:
        text = "{} - {}".format(*score) if score else "-"
        font = ImageFont.load_default(min(190, 860 // len(text)))
        draw.text((600, middle), text, INK, font, anchor="mm", stroke_width=4)
    out = io.BytesIO()
    picture.save(out, "PNG")
    return out.getvalue()


def _crest(crest: Crest) -> Image.Image:
    size = WIDTH * SCALE, HEIGHT * SCALE
    if crest.upload:
        with suppress(OSError), default_storage.open(crest.upload) as file:
            return ImageOps.contain(Image.open(file).convert("RGBA"), size)
    large = Image.new("RGBA", (size[0] * SMOOTHING, size[1] * SMOOTHING))
    draw, (shield,) = ImageDraw.Draw(large), _polygons(SHIELD)
    draw.polygon(shield, crest.main_colour)
    for polygon in _polygons(crest.pattern):
        draw.polygon(polygon, crest.second_colour)
    draw.line(shield + shield[:2], INK, round(2.5 * SCALE * SMOOTHING), joint="curve")
    return large.reduce(SMOOTHING)


def _polygons(path: str) -> Iterator[list[Point]]:
    for shape in path.split("z")[:-1]:
        points: list[complex] = []
        for step in re.split("[MLQ]", shape)[1:]:
            numbers = [int(each) * SCALE * SMOOTHING for each in step.split()]
            *control, end = map(complex, numbers[::2], numbers[1::2])
            if control:
                start, steps = points[-1], (n / 12 for n in range(1, 12))
                points += [
                    (1 - t) ** 2 * start + 2 * t * (1 - t) * control[0] + t**2 * end for t in steps
                ]
            points.append(end)
        yield [(point.real, point.imag) for point in points]
