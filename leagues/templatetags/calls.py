from typing import Any

from django import template

from canonniers_site.accounts.http import user_of
from leagues.fixtures.services import calls

register = template.Library()


@register.inclusion_tag("leagues/fixtures/call.html", takes_context=True)
def call_to_the_table(context: template.Context) -> dict[str, Any]:
    request = context.get("request")
    user = request and user_of(request)
    # At a fixture's table, nothing may call a player away.
    if not user or context.get("parent_url"):
        return {}
    here = context.get("fixture")
    fixtures = [each for each in calls.fixtures_soon(user) if each != here]
    if here and not calls.call_among(fixtures, user):
        return {}
    return {"is_expected": bool(fixtures), "call": calls.call_among(fixtures, user)}
