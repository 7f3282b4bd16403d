"""Going from one match over days to the next, and saying that one is there."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from canonniers_site.live import presence
from games.services import over_days
from games.views.visitors import visitor_of


@require_safe
def next_match(request: HttpRequest) -> HttpResponse:
    if seat := over_days.turns_of(visitor_of(request)).first():
        return redirect(seat.game)
    messages.info(request, _("No match is waiting for you."))
    return redirect("home")


@require_POST
def note_presence(request: HttpRequest) -> HttpResponse:
    visitor, path = visitor_of(request), request.POST.get("path", "")[:200]
    people: list[presence.Person] = [request.user.pk or "", visitor.guest]
    for person in filter(None, people):
        presence.note(person, path, is_looking=request.POST.get("is_looking") == "true")
    return HttpResponse(status=204)
