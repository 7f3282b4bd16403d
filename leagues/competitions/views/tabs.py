"""What the tabs of a competition share."""

from typing import Any

from django.db.models import Min, Q
from django.http import HttpRequest, HttpResponse

from canonniers_site.accounts.http import user_of
from canonniers_site.core.views import live_page
from leagues.common.permissions import may_organise
from leagues.models import Competition, Fixture, Round


def tab_page(
    request: HttpRequest, competition: Competition, template: str, **context: Any
) -> HttpResponse:
    context |= {
        "competition": competition,
        "organises": may_organise(user_of(request), competition),
    }
    if competition.status == Competition.Status.FINISHED:
        context["winners"] = competition.entries.filter(final_rank=1)
    return live_page(request, f"leagues/competitions/{template}.html", context)


def current_round(competition: Competition) -> Round | None:
    """The first round with a match to come, not counting stragglers, or else the last."""
    coming = [Fixture.Status.SCHEDULED, Fixture.Status.OPEN, Fixture.Status.PLAYING]
    first = competition.fixtures.filter(status__in=coming).aggregate(first=Min("round__number"))
    rounds = competition.rounds.filter(pk__in=competition.fixtures.values("round")).order_by(
        "-number"
    )
    return rounds.filter(Q(number=first["first"]) if first["first"] else Q()).first()
