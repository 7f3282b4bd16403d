"""Drawing a picture again, small. No Django here, so that another process can do it."""

import io
import warnings
from contextlib import suppress

from PIL import ExifTags, Image, ImageOps

SIDE = 256


def opened(data: bytes) -> Image.Image:
    """Only its header is read."""
    with warnings.catch_warnings(action="ignore"):
        return Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "WEBP", "GIF"])


def small_png(data: bytes) -> bytes:
    image = opened(data)
    image.draft("RGB", (SIDE, SIDE))
    pixels = _upright(_small(image), image)
    pixels.info.clear()
    out = io.BytesIO()
    pixels.save(out, "PNG")
    return out.getvalue()


def _small(image: Image.Image) -> Image.Image:
    """Roughly at first, since changing its mode at full size would copy it several times."""
    image.thumbnail((4 * SIDE, 4 * SIDE), Image.Resampling.NEAREST, reducing_gap=None)
    if image.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip to white
        image = image.convert("I").point(lambda value: value / 257)
    pixels = image.convert("RGBA")
    pixels.thumbnail((SIDE, SIDE))
    return pixels


def _upright(pixels: Image.Image, original: Image.Image) -> Image.Image:
    """Only the orientation is read of the EXIF block, of which the rest is often malformed."""
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        orientation = original.getexif()[ExifTags.Base.Orientation]
        pixels.info.clear()
        pixels.getexif()[ExifTags.Base.Orientation] = orientation
        return ImageOps.exif_transpose(pixels)
    return pixels
