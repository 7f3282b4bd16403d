from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import action, back
from games.services import guests
from games.views.visitors import ASKED_TO_KEEP, visitor_of


@action
def keep_matches(request: UserRequest) -> HttpResponse:
    """After a "no", the guest's seats stay with this browser until it signs out."""
    if request.POST.get("keep") == "1" and guests.keep_seats(visitor_of(request)):
        messages.success(request, _("Those matches are now yours, on any device."))
    request.session[ASKED_TO_KEEP] = True
    return back(request)
