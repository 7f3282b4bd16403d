"""What the tabs of a competition share."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from canonniers_site.accounts.http import user_of
from canonniers_site.core.views import is_htmx, live_page
from leagues.common.permissions import may_organise
from leagues.competitions.services import people
from leagues.models import Competition
from leagues.stages.formats import Format


def tab_page(
    request: HttpRequest, competition: Competition, template: str, **context: Any
) -> HttpResponse:
    context |= {
        "competition": competition,
        "format": Format(competition),
        "organises": may_organise(user_of(request), competition),
    }
    if competition.status == Competition.Status.FINISHED:
        context["winners"] = competition.entries.filter(final_rank=1)
        context["podium"] = competition.entries.podium()
    if competition.is_for_people and not is_htmx(request):
        context["is_an_entrant"] = people.entry_of(user_of(request), competition)
    return live_page(request, f"leagues/competitions/{template}.html", context)
