from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.auth.base_user import AbstractBaseUser

from canonniers_site.accounts.models import user_named


class Backend(AuthenticationBackend):
    def _authenticate_by_username(self, username: str, password: str) -> AbstractBaseUser | None:
        """allauth leaves case to the database, and fails where that finds two accounts."""
        user: AbstractBaseUser | None = self._check_password(user_named(username), password)
        return user
