from allauth.account import views as allauth
from allauth.account.models import get_emailconfirmation_model
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render

from canonniers_site.accounts.http import UserRequest


@login_required
def confirm_email(request: UserRequest, key: str) -> HttpResponse:
    """A stranger who got the link by a slip could otherwise confirm it, then reset the password."""
    confirmation = get_emailconfirmation_model().from_key(key)
    if confirmation and confirmation.email_address.user != request.user:
        return render(request, "account/email_confirm.html", {"is_for_another": True}, status=403)
    response: HttpResponse = allauth.confirm_email(request, key=key)
    return response
