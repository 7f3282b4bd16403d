from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from canonniers_site.accounts.http import UserRequest
from canonniers_site.accounts.permissions import require
from canonniers_site.core.views import form_page, number_in, posted
from leagues.challenges.forms import ClubChallengeForm, LadderChallengeForm
from leagues.challenges.services import friendlies, ladders
from leagues.common.limits import CHALLENGES
from leagues.common.lookups import club_at, competition_at, entry_at
from leagues.common.permissions import captains
from leagues.competitions.views.tabs import tab_page
from leagues.models import Fixture

STEPS_A_PAGE = 50


def climb(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    entry = entry_at(slug, pk)
    competition = entry.competition
    require(ladders.may_challenge_for(request.user, entry))
    ladder = ladders.ladder_of(competition)
    rivals = ladder.within_reach(entry)

    def save(form: LadderChallengeForm) -> Fixture:
        CHALLENGES.spend(request)
        defender, venue = form.rivals[form.cleaned_data["defender"]], form.cleaned_data["venue"]
        return ladders.challenge(entry, defender, request.user, form.times, venue)

    asked = number_in(request, "defender")
    return form_page(
        request,
        LadderChallengeForm(posted(request), rivals, venue=competition.venue, defender=asked),
        save,
        title=_("A challenge by %(name)s") % {"name": entry},
        lead=_("The winner takes the higher place. A challenge left unanswered is lost.")
        if rivals
        else _("There is nobody above to challenge."),
        submit=_("Send the challenge"),
        about=competition,
    )


@require_safe
def history(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    ladder = ladders.ladder_of(competition)
    page = Paginator(ladder.ladder.history[::-1], STEPS_A_PAGE).get_page(request.GET.get("page"))
    steps = ladder.in_words(page.object_list)  # type: ignore[arg-type]
    return tab_page(request, competition, "ladder_history", page=page, steps=steps)


def challenge_club(request: UserRequest, slug: str) -> HttpResponse:
    rival = club_at(request, slug)
    own = captains.all(request.user).exclude(pk=rival.pk)
    require(own)

    def save(form: ClubChallengeForm) -> Fixture:
        CHALLENGES.spend(request)
        given = form.cleaned_data
        options = {name: given[name] for name in ("hosts", "text", "venue", "team_size", "tables")}
        return friendlies.challenge(given["club"], rival, request.user, form.times, **options)

    return form_page(
        request,
        ClubChallengeForm(posted(request), own),
        save,
        title=_("Challenge to a friendly"),
        lead=_(
            "Their captain accepts a time or offers others. Until then, only the two clubs see it."
        ),
        submit=_("Send the challenge"),
        about=rival,
    )
