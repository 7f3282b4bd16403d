"""Players with no email address and no password, who sign in with a printed code."""

import re
import secrets

from django.contrib.auth import login, logout
from django.http import HttpRequest

from canonniers_site.accounts.models import User

LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that can be read as another


def _new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(8))


def new_player(name: str) -> User:
    user = User(username=f"code-{secrets.token_hex(10)}", first_name=name, code=_new_code())
    user.set_unusable_password()
    user.save()
    return user


def reset(user: User) -> None:
    """A new password signs them out everywhere, even one that nobody can use."""
    user.set_unusable_password()
    with_a_code = User.objects.filter(pk=user.pk).exclude(code="")
    with_a_code.update(code=_new_code(), password=user.password)


def holder_of(typed: str) -> User | None:
    code = re.sub(r"[^A-Z0-9]", "", typed.upper())
    return User.objects.exclude(code="").filter(code=code, is_active=True).first()


def sign_in(request: HttpRequest, user: User) -> None:
    """With nothing left of whoever had the device before, be they a guest."""
    logout(request)
    login(request, user)
