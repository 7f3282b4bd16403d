"""What the tabs of a competition share."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from canonniers_site.accounts.http import user_of
from canonniers_site.core.views import live_page
from leagues.common.permissions import may_organise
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
    return live_page(request, f"leagues/competitions/{template}.html", context)
