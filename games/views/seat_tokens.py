"""A move by someone whose page holds a token for their seat: no session to load, and no page."""

from collections.abc import Mapping

from django.core.exceptions import PermissionDenied, ValidationError
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest

from canonniers_site.accounts.models import User
from canonniers_site.accounts.sessions import SignIn, still_good
from games.models.quick_queries import find_table
from games.services import moves
from games.services.game_in_play import StaleError
from games.services.visitors import Visitor


def _signer(key: str, session_key: str | None) -> Signer:
    """The token is good only at this table and with this cookie, so it stands for CSRF's too."""
    return Signer(salt=f"seat {key} {session_key}")


def token_for(request: HttpRequest, key: str, visitor: Visitor) -> str:
    session_key, account = SignIn.of(request)
    return _signer(key, session_key).sign_object([account, visitor.guest])


def move(key: str, session_key: str, form: Mapping[str, str]) -> bool:
    """Says whether it was made. If not, the ordinary view finds out why, and tells the player."""
    try:
        account, guest = _signer(key, session_key).unsign_object(form["seat"])
        sign_in = SignIn(session_key, account and tuple(account))
        if not (still_good({sign_in}) and (table := find_table(key))):
            return False
        visitor = Visitor(User(pk=account[0]) if account else None, guest)
        moves.play(table[0], visitor, form["action"], int(form["version"]), table[1])
    except (BadSignature, KeyError, PermissionDenied, StaleError, ValidationError, ValueError):
        return False
    return True
