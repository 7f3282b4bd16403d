"""Uploaded crests. Only their pixels are kept: each is drawn again as a small PNG."""

import io
import secrets
import warnings
from contextlib import suppress
from typing import IO

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.db import transaction
from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageOps

from canonniers_site.accounts.models import User
from leagues.models import Club
from leagues.services import clubs
from leagues.services.guards import require_captain

LARGEST_MB = 8
MOST_MEGAPIXELS = 50
# Unpacking a WebP or a progressive JPEG takes several times the picture's own memory.
MOST_COSTLY_MEGAPIXELS = 13
SIDE = 256


def redraw(upload: IO[bytes]) -> bytes:
    limit = MOST_MEGAPIXELS
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(upload, formats=["PNG", "JPEG", "WEBP", "GIF"])
        if image.format == "WEBP" or image.info.get("progressive"):
            limit = MOST_COSTLY_MEGAPIXELS
        if image.width * image.height > limit * 1_000_000:
            raise Image.DecompressionBombError
        image.draft("RGB", (SIDE, SIDE))
        pixels = _upright(_small(image), image)
    except Image.DecompressionBombError:
        raise ValidationError(
            _("A crest has at most %(limit)s million pixels.") % {"limit": limit}
        ) from None
    except (OSError, ValueError, SyntaxError):
        raise ValidationError(_("This is not a PNG, JPEG, WebP or GIF picture.")) from None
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


def replace(club: Club, by: User, png: bytes | None) -> None:
    require_captain(club, by)
    store(club, png)


@transaction.atomic
def store(club: Club, png: bytes | None) -> None:
    """With no picture, the club goes back to the crest drawn from its colours."""
    if old := club.crest.name:
        clubs.discard_crest(old)
    club.crest.name = ""
    if png:
        club.crest.save(f"{secrets.token_hex(8)}.png", ContentFile(png), save=False)
    club.save(update_fields=["crest"])
    clubs.show_anew(club)
