"""Uploaded crests. Only their pixels are kept: each is drawn again as a small PNG."""

import io
import secrets
import warnings
from typing import IO

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.db import transaction
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from canonniers_site.accounts.models import User
from leagues.models import Club
from leagues.services import clubs
from leagues.services.guards import require_captain

LARGEST_MB = 8
MOST_MEGAPIXELS = 50
SIDE = 256


def redraw(upload: IO[bytes]) -> bytes:
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(upload, formats=["PNG", "JPEG", "WEBP", "GIF"])
        if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
            raise Image.DecompressionBombError
        image.draft("RGB", (SIDE, SIDE))
        pixels = ImageOps.exif_transpose(image).convert("RGBA")
        pixels.thumbnail((SIDE, SIDE))
    except Image.DecompressionBombError:
        raise ValidationError(
            _("A crest has at most %(limit)s million pixels.") % {"limit": MOST_MEGAPIXELS}
        ) from None
    except (OSError, ValueError, SyntaxError):
        raise ValidationError(_("This is not a PNG, JPEG, WebP or GIF picture.")) from None
    pixels.info.clear()
    out = io.BytesIO()
    pixels.save(out, "PNG")
    return out.getvalue()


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
