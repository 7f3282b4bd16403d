"""Uploaded crests. Only their pixels are kept: each is drawn again as a small PNG."""

import secrets
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import IO

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.db import transaction
from django.utils.translation import gettext as _
from PIL import Image

from canonniers_site.accounts.models import User
from leagues.clubs.services import pictures
from leagues.clubs.services.teams import discard_unused_crests, update_entries
from leagues.common.permissions import may_run_club
from leagues.models import Club

LARGEST_MB = 8
MOST_MEGAPIXELS = 50
# Unpacking a WebP or a progressive JPEG takes several times the picture's own memory.
MOST_COSTLY_MEGAPIXELS = 13
SMALL_MEGAPIXELS = 2


def redraw(upload: IO[bytes]) -> bytes:
    data, limit = upload.read(), MOST_MEGAPIXELS
    try:
        image = pictures.opened(data)
        if image.format == "WEBP" or image.info.get("progressive"):
            limit = MOST_COSTLY_MEGAPIXELS
        megapixels = image.width * image.height / 1_000_000
        if megapixels > limit:
            raise Image.DecompressionBombError
        if megapixels <= SMALL_MEGAPIXELS:
            return pictures.small_png(data)
        # Its memory is then never that of the process which holds the tables.
        with ProcessPoolExecutor(1, get_context("spawn")) as child:
            return child.submit(pictures.small_png, data).result()
    except Image.DecompressionBombError:
        raise ValidationError(
            _("A crest has at most %(limit)s million pixels.") % {"limit": limit}
        ) from None
    except (OSError, ValueError, SyntaxError):
        raise ValidationError(_("This is not a PNG, JPEG, WebP or GIF picture.")) from None


def replace(club: Club, by: User, png: bytes | None) -> None:
    may_run_club.require(by, club)
    store(club, png)


@transaction.atomic
def store(club: Club, png: bytes | None) -> None:
    """With no picture, the club goes back to the crest drawn from its colours."""
    old, club.crest.name = club.crest.name or "", ""
    if png:
        club.crest.save(f"{secrets.token_hex(8)}.png", ContentFile(png), save=False)
    club.save(update_fields=["crest"])
    update_entries(club)
    discard_unused_crests([old])


@transaction.atomic
def remove_everywhere(club: Club) -> None:
    """With those that it had in past seasons."""
    older = set(club.entries.values_list("crest", flat=True))
    club.entries.update(crest="")
    store(club, None)
    discard_unused_crests(older)
