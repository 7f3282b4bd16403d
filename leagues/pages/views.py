from uuid import uuid4

from allauth.account.decorators import reauthentication_required
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import action, form_page, posted
from leagues.pages import account_deletion, own_data


@require_safe
def account(request: UserRequest) -> HttpResponse:
    feed = reverse("leagues:player_calendar", args=[request.user.feed_key])
    blocks = request.user.blocks.filter(user__is_active=True).select_related("user")
    context = {"feed": request.build_absolute_uri(feed), "blocks": blocks}
    return render(request, "pages/account.html", context)


@require_safe
@never_cache
def download_data(request: UserRequest) -> HttpResponse:
    attachment = {"Content-Disposition": 'attachment; filename="canonniers.json"'}
    return JsonResponse(
        own_data.of(request.user), headers=attachment, json_dumps_params={"indent": 1}
    )


@action
def renew_feed(request: UserRequest) -> HttpResponse:
    request.user.feed_key = uuid4()
    request.user.save(update_fields=["feed_key"])
    messages.success(request, _("The old link no longer works."))
    return redirect("account")


@reauthentication_required  # type: ignore[untyped-decorator]
def delete_account(request: UserRequest) -> HttpResponse:
    def save(form: forms.Form) -> str:
        account_deletion.delete_account(request.user)
        logout(request)
        messages.success(request, _("Your account is deleted."))
        return "home"

    return form_page(
        request,
        forms.Form(posted(request)),
        save,
        title=_("Delete your account"),
        lead=_(
            "This cannot be undone. Your matches and goals stay, without your name. A club that "
            "you alone captain passes to its longest-standing member, or is archived."
        ),
        submit=_("Delete my account"),
    )


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/privacy.html", {"contact": settings.CONTACT})


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """A replay has a page for every move, and a crawler would ask for them all."""
    return HttpResponse("User-agent: *\nDisallow: /games/\n", content_type="text/plain")
