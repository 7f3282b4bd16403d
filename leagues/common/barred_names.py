"""Names that a moderator has removed."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.models import Club, Competition
from leagues.rules.names import name_key


def refuse_barred_name(owner: Club | Competition, name: str) -> None:
    if name_key(name) in owner.barred_names:
        raise ValidationError(_("A moderator removed the name “%(name)s”.") % {"name": name})
