from typing import Any
from urllib.parse import urljoin, urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from canonniers_site.accounts import mail
from canonniers_site.accounts.models import user_named, username_key

LONGEST_USERNAME = 30
SITE = {"name": "Canonniers", "domain": "Canonniers"}  # what allauth's mails call us
GO_WITHOUT_SAYING = {"account/messages/logged_in.txt", "account/messages/logged_out.txt"}
MAIL_SENT = "account/messages/email_confirmation_sent.txt"


def _on_our_site(url: str) -> str:
    """allauth takes a link's host from the request, whose sender can name any."""
    return urljoin(settings.SITE_URL or url, urlsplit(url).path)


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "enter_current_password": gettext_lazy("This is not your password."),
        "incorrect_password": gettext_lazy("This is not your password."),
        "username_password_mismatch": gettext_lazy("No account has this username and password."),
        "email_password_mismatch": gettext_lazy("No account has this email address and password."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        if len(username) > LONGEST_USERNAME:
            raise ValidationError(
                _("A username has at most %(limit)s characters.") % {"limit": LONGEST_USERNAME}
            )
        if not any(map(str.isalnum, username)):
            raise ValidationError(_("A name needs at least one letter or digit."))
        if not shallow and user_named(username):
            raise self.validation_error("username_taken")
        return str(super().clean_username(username, shallow=True))

    def validate_unique_email(self, email: str) -> str:
        if EmailAddress.objects.is_verified(email):
            raise self.validation_error("email_taken")
        return email

    def _get_login_attempts_cache_key(self, request: Any, **credentials: Any) -> str:
        """allauth adds the Host header, so that another port in it would start a new count."""
        return username_key(str(credentials.get("username") or credentials.get("email", "")))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _on_our_site(super().get_reset_password_from_key_url(key))

    def get_email_confirmation_url(self, request: Any, emailconfirmation: Any) -> str:
        return _on_our_site(super().get_email_confirmation_url(request, emailconfirmation))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        context = context | {"email": email, "current_site": SITE}
        mail.queue(self.render_mail(template_prefix, email, context))

    def add_message(
        self, request: Any, level: int, message_template: str | None = None, *args: Any, **kw: Any
    ) -> None:
        is_true = message_template != MAIL_SENT or settings.HAS_MAIL_SERVER
        if is_true and message_template not in GO_WITHOUT_SAYING:
            super().add_message(request, level, message_template, *args, **kw)
