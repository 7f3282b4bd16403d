import re
import secrets
from typing import TypeVar

from django.db import IntegrityError, transaction
from django.utils.text import slugify

from leagues.models import Club, Competition, Federation

Named = TypeVar("Named", Club, Competition, Federation)

RESERVED = {"new", "import"}


def is_unguessable(slug: str) -> bool:
    return bool(re.search(r"(^|-)[0-9a-f]{12}$", slug))


def save_with_slug(named: Named, *, unguessable: bool = False) -> Named:
    """Save under a slug made from the name, with a suffix if it is taken or is to be secret."""
    stem = slugify(named.name.replace("œ", "oe").replace("Œ", "Oe"))[:60].strip("-_")
    named.slug = stem
    if stem and stem not in RESERVED and not unguessable:
        try:
            with transaction.atomic():
                named.save()
                return named
        except IntegrityError:
            if not type(named).objects.filter(slug=stem).exists():
                raise
    named.slug = f"{stem}-{secrets.token_hex(6 if unguessable else 3)}".strip("-")
    named.save()
    return named
