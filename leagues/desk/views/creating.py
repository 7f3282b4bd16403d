from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import form_page, posted
from leagues.common.limits import NEW_COMPETITIONS
from leagues.common.permissions import may_run_federation
from leagues.competitions.services import competitions
from leagues.desk.forms.creating import KINDS, NewCompetitionForm


def create(request: UserRequest) -> HttpResponse:
    kind = request.GET.get("kind", "")
    kind = kind if kind in KINDS else "league"
    federations = may_run_federation.all(request.user)
    federation = federations.filter(slug=request.GET.get("federation")).first()

    def save(form: NewCompetitionForm) -> object:
        NEW_COMPETITIONS.spend(request)
        form.instance.federation = federation
        competition = competitions.create(form.instance, request.user)
        return (
            reverse("leagues:hall", args=[competition.slug])
            if competition.checks_in
            else competition
        )

    return form_page(
        request,
        KINDS[kind](posted(request), request.user, request.GET.get("club", "")),
        save,
        "leagues/competitions/new.html",
        title=_("Organise a competition"),
        submit=_("Create the competition"),
        about=federation,
        kinds=[(key, form.title, key == kind) for key, form in KINDS.items()],
    )
