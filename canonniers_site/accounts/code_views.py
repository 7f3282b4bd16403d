"""Signing in with a code, handing the device on, and turning a code into a full account."""

from allauth.account.forms import SignupForm
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from canonniers_site.accounts import codes
from canonniers_site.accounts.forms import CodeForm
from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.limits import Limit
from canonniers_site.core.views import form_page, next_page, posted

# A whole school may have one address.
TRIES = Limit("codes", times=300, minutes=10, by_address=True)
FULL_ACCOUNTS = Limit("full-accounts", times=20, minutes=10, by_address=True)
ON_A_SHARED_DEVICE_SECONDS = 12 * 3600


@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    def save(form: CodeForm) -> str:
        TRIES.spend(request)
        user = codes.holder_of(form.cleaned_data["code"])
        if user is None:
            raise ValidationError(_("Nobody has this code. The organiser can give you a new one."))
        codes.sign_in(request, user)
        request.session.set_expiry(ON_A_SHARED_DEVICE_SECONDS)
        request.session["knows_the_code"] = True
        return next_page(request) or "home"

    title, submit = _("Sign in with a code"), _("Go to my matches")
    return form_page(request, CodeForm(posted(request)), save, title=title, submit=submit)


@require_POST
def next_player(request: HttpRequest) -> HttpResponse:
    list(messages.get_messages(request))
    logout(request)
    response = redirect("sign_in_with_a_code")
    response["Clear-Site-Data"] = '"storage"'
    return response


def full_account(request: UserRequest) -> HttpResponse:
    user = request.user
    if not user.code:
        return redirect("account")

    @transaction.atomic
    def save(form: SignupForm) -> str:
        FULL_ACCOUNTS.spend(request)
        user.username, user.email = form.cleaned_data["username"], form.cleaned_data["email"]
        user.code = user.first_name = ""
        user.set_password(form.cleaned_data["password1"])
        user.save()
        update_session_auth_hash(request, user)
        request.session.set_expiry(None)
        address = EmailAddress.objects.create(user=user, email=user.email.lower(), primary=True)
        address.send_confirmation(request, signup=True)
        messages.success(request, _("Your account is ready, with all your matches."))
        return "home"

    return form_page(
        request,
        SignupForm(posted(request)),
        save,
        title=_("Make it a full account"),
        lead=_(
            "You keep your matches, and your code stops working. You get a public page, "
            "and can play anyone. A child should ask a parent first."
        ),
        submit=_("Create my account"),
    )
