from typing import Any

from allauth.account import views as allauth
from allauth.account.models import get_emailconfirmation_model
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from canonniers_site.accounts.http import UserRequest


def confirm_email(request: UserRequest, key: str) -> HttpResponse:
    """A stranger who got the link by a slip could otherwise confirm it, then reset the password."""
    confirmation = get_emailconfirmation_model().from_key(key)
    if confirmation and confirmation.email_address.user != request.user:
        return render(request, "account/email_confirm.html", {"is_for_another": True}, status=403)
    response: HttpResponse = allauth.confirm_email(request, key=key)
    return response


class EmailView(allauth.EmailView):
    def _action_send(self, request: UserRequest, *args: Any, **kwargs: Any) -> Any:
        """allauth says nothing when its rate limit holds the mail back."""
        response = super()._action_send(request, *args, **kwargs)
        if not self._did_send_verification_email:
            messages.warning(
                request,
                _("Not sent: we send one link in three minutes, and five in a day."),
            )
        return response
