from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from canonniers_site.accounts.http import UserRequest, user_of
from canonniers_site.core.views import action, form_page, posted
from leagues.common.fields import UsernameForm
from leagues.common.limits import INVITATIONS, NEW_COMPETITIONS
from leagues.common.lookups import competition_at, federation_at
from leagues.common.permissions import may_find, may_run_federation
from leagues.common.scores import with_live_scores
from leagues.federations.forms import CompetitionChoiceForm, FederationForm
from leagues.federations.services import federations
from leagues.models import Competition, Entry, Federation, Fixture
from leagues.planning.services import plans
from leagues.stages.formats import Format
from leagues.standings import standings

MOST_MATCHES, MOST_TABLES, MOST_ROWS, MOST_WINNERS = 100, 12, 24, 60


@require_safe
def front_page(request: HttpRequest, slug: str) -> HttpResponse:
    federation, user = federation_at(slug), user_of(request)
    shown = may_find.among(user, federation.competitions.filter(is_being_written=False))
    current = list(shown.filter(next_season=None).for_display().order_by("name_key"))
    monday = timezone.localdate() - timedelta(days=timezone.localdate().weekday())
    this_week = Fixture.objects.filter(
        competition__in=shown, starts_at__date__range=(monday, monday + timedelta(days=6))
    ).exclude(status__in=[Fixture.Status.VOID, Fixture.Status.POSTPONED])
    leagues = [each for each in current if each.is_drawn and Format(each).has_table]
    winners = Entry.objects.filter(competition__in=shown, final_rank=1).select_related(
        "competition"
    )
    context = {
        "federation": federation,
        "competitions": current,
        "fixtures": with_live_scores(
            this_week.for_display().select_related("competition")[:MOST_MATCHES]
        ),
        "tables": [(each, _short_tables(each)) for each in leagues[:MOST_TABLES]],
        "winners": winners.order_by("-competition__first_date")[:MOST_WINNERS],
        "runs_it": may_run_federation(user, federation),
        "to_plan": min(
            filter(plans.can_be_planned, current), key=lambda e: e.is_drawn, default=None
        ),
    }
    return render(request, "leagues/federations/federation.html", context)


def _short_tables(competition: Competition) -> list[object]:
    table = standings.of(competition)
    return list(table.tables) if len(table.rows) <= MOST_ROWS else []


def _own(request: UserRequest, slug: str) -> Federation:
    federation = federation_at(slug)
    may_run_federation.require(request.user, federation)
    return federation


def create(request: UserRequest) -> HttpResponse:
    def save(form: FederationForm) -> Federation:
        NEW_COMPETITIONS.spend(request)
        return federations.found(form.instance, request.user)

    return form_page(
        request,
        FederationForm(posted(request)),
        save,
        title=_("Found a federation"),
        lead=_("It gathers several competitions under the same officers. One league needs none."),
        submit=_("Found the federation"),
    )


def edit(request: UserRequest, slug: str) -> HttpResponse:
    federation = _own(request, slug)

    def save(form: FederationForm) -> Federation:
        federations.update(form.instance, request.user, form.edited())
        return federation

    form = FederationForm(posted(request), instance=_own(request, slug))
    return form_page(request, form, save, title=_("Name, text and rules"), about=federation)


def bring_in(request: UserRequest, slug: str) -> HttpResponse:
    federation = _own(request, slug)

    def save(form: CompetitionChoiceForm) -> Federation:
        federations.bring_in(form.cleaned_data["competition"], federation, request.user)
        return federation

    return form_page(
        request,
        CompetitionChoiceForm(posted(request), request.user),
        save,
        title=_("Bring in a competition"),
        lead=_("Its earlier seasons come too. Every officer can then organise it."),
        submit=_("Add"),
        about=federation,
    )


@action
def take_out(request: UserRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    federations.take_out(competition, request.user)
    return redirect(competition)


def add_officer(request: UserRequest, slug: str) -> HttpResponse:
    federation = _own(request, slug)

    def save(form: UsernameForm) -> Federation:
        INVITATIONS.spend(request)
        federations.add_officer(federation, request.user, form.cleaned_data["username"])
        return federation

    return form_page(
        request,
        UsernameForm(posted(request)),
        save,
        title=_("Add an officer"),
        lead=_("They can organise every competition of the federation."),
        submit=_("Add"),
        about=federation,
    )


@action
def remove_officer(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    federation = _own(request, slug)
    federations.remove_officer(
        federation, request.user, get_object_or_404(federation.officers, pk=pk)
    )
    return redirect(federation)
