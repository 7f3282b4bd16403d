from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext as _

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import action, back, form_page, next_page, posted
from leagues.common.limits import MESSAGES
from leagues.common.lookups import entry_at, own_competition
from leagues.common.permissions import may_manage
from leagues.planning.forms import TeamDatesForm
from leagues.planning.services import team_dates


def mark_dates(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    entry = entry_at(slug, pk)
    may_manage.require(request.user, entry)

    def save(form: TeamDatesForm) -> str:
        team_dates.save(form.instance, request.user, *form.marks())
        messages.success(request, _("Saved."))
        return next_page(request) or reverse("leagues:teams", args=[slug])

    form = TeamDatesForm(posted(request), entry, request.user)
    return form_page(
        request,
        form,
        save,
        "leagues/planning/team_dates.html",
        title=_("The dates of %(team)s") % {"team": entry},
        about=entry.competition,
        entry=entry,
        months=lambda: team_dates.months_of(entry, *form.marks()),
        weekdays=WEEKDAYS_ABBR.values(),
    )


@action
def ask_the_captains(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)
    MESSAGES.spend(request)
    team_dates.ask_the_captains(competition, request.user)
    messages.success(request, _("The captains who have not answered have been asked."))
    return back(request)
