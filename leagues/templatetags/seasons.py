from typing import Any

from django import template
from django.urls import reverse

from canonniers_site.accounts.http import user_of
from leagues.competitions.services import seasons
from leagues.models import Competition

register = template.Library()

SAME_IN_EVERY_SEASON = {"fixtures", "teams", "scorers", "log", "statistics", "history", "share"}


@register.filter
def without_years(competition: Competition) -> str:
    return seasons.without_years(competition.name)


@register.inclusion_tag("leagues/parts/season_switcher.html", takes_context=True)
def season_switcher(context: Any, competition: Competition) -> dict[str, object]:
    """Each season's link leads to the same tab."""
    page = context.request.resolver_match.url_name
    route = f"leagues:{page if page in SAME_IN_EVERY_SEASON else 'competition'}"
    shown = seasons.findable(competition.seasons(), competition, user_of(context.request))
    links = [(each, reverse(route, args=[each.slug])) for each in reversed(shown)]
    return {"competition": competition, "links": links}
