"""Printing the codes of a club's typed members, or of a competition's."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.qr_codes import link_for_phones
from canonniers_site.core.views import number_in
from leagues.clubs.services import codes
from leagues.common.lookups import own_club, own_competition
from leagues.models import Club, Competition


def of_club(request: UserRequest, slug: str) -> HttpResponse:
    return _codes_page(request, own_club(request, slug))


def of_competition(request: UserRequest, slug: str) -> HttpResponse:
    return _codes_page(request, own_competition(request, slug))


@never_cache
def _codes_page(request: UserRequest, owner: Club | Competition) -> HttpResponse:
    holders = codes.holders(owner, request.user)
    if request.method != "POST":
        context = {
            "about": owner,
            "with_a_code": holders.exclude(user=None),
            "without": holders.filter(user=None),
            "link": link_for_phones(request, reverse("sign_in_with_a_code")),
        }
        return render(request, "leagues/print/codes.html", context)
    if pk := number_in(request, "reset"):
        member = get_object_or_404(holders, pk=pk)
        codes.reset(member, request.user)
        messages.success(
            request, _("%(name)s has a new code, and is signed out.") % {"name": member}
        )
    else:
        codes.make_missing(owner, request.user)
    return redirect(request.path)
