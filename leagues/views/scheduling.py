"""The organiser's changes to the calendar."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import action, back, form_page, posted
from leagues.forms.fixtures import MoveForm
from leagues.models import Fixture
from leagues.services import scheduling
from leagues.services.guards import require_organiser
from leagues.views.lookups import fixture_at, round_at


@login_required
def move(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = fixture_at(slug, pk)
    require_organiser(fixture.competition, request.user)

    def save(form: MoveForm) -> Fixture:
        scheduling.move(fixture, request.user, **form.cleaned_data)
        return fixture

    form = MoveForm(
        posted(request), initial={"starts_at": fixture.starts_at, "venue": fixture.venue}
    )
    return form_page(request, form, save, title=_("Move the fixture"), about=fixture)


@login_required
@action
def start_now(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = fixture_at(slug, pk)
    scheduling.start_now(fixture, request.user)
    return redirect(fixture)


@login_required
@action
def start_round(request: UserRequest, slug: str, number: int) -> HttpResponse:
    scheduling.start_round_now(round_at(slug, number), request.user)
    return back(request)
