"""The buttons of a match at a real table."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import action, form_page, posted, valid
from leagues.forms.fixtures import ChoiceForm, DisputeForm, GoalForm
from leagues.models import Fixture
from leagues.services import scoresheets
from leagues.services.roles import role_in
from leagues.views.lookups import fixture_at


def _being_played(request: UserRequest, slug: str, pk: int) -> Fixture:
    """A page that was open while the match was moved must not begin it unasked."""
    fixture = fixture_at(slug, pk)
    may_open = scoresheets.may_keep(fixture, role_in(fixture, request.user), None)
    if may_open and scoresheets.is_early(fixture):
        raise ValidationError(
            _("This match is not due yet. If you are playing it now, say so first.")
        )
    return fixture


@login_required
@action
def open_early(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = fixture_at(slug, pk)
    scoresheets.begin(fixture, request.user)
    return redirect(fixture)


@login_required
@action
def note_goal(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = _being_played(request, slug, pk)
    scoresheets.note_goal(fixture, request.user, **valid(GoalForm(request.POST)))
    return redirect(fixture)


@login_required
@action
def strike_goal(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = fixture_at(slug, pk)
    scoresheets.strike_goal(fixture, request.user, valid(ChoiceForm(request.POST))["choice"])
    return redirect(fixture)


@login_required
@action
def tear_up(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = fixture_at(slug, pk)
    scoresheets.tear_up(fixture, request.user)
    return redirect(fixture)


@login_required
@action
def submit(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = _being_played(request, slug, pk)
    scoresheets.submit(fixture, request.user, no_show="no_show" in request.POST)
    return redirect(fixture)


@login_required
@action
def confirm(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = fixture_at(slug, pk)
    scoresheets.confirm(fixture, request.user)
    return redirect(fixture)


@login_required
def dispute(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = fixture_at(slug, pk)
    if not role_in(fixture, request.user).captain_of:
        raise PermissionDenied

    def save(form: DisputeForm) -> Fixture:
        scoresheets.dispute(fixture, request.user, **form.cleaned_data)
        return fixture

    return form_page(
        request,
        DisputeForm(posted(request)),
        save,
        title=_("Dispute the result"),
        lead=_("The organiser will settle it. Only the organisers and the two clubs read this."),
        submit=_("Dispute the result"),
        about=fixture,
    )
