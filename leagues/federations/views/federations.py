from datetime import timedelta

from django.db.models import Max
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from canonniers_site.accounts.http import UserRequest, user_of
from canonniers_site.core.views import action, form_page, number_in, posted
from leagues.common.fields import UsernameForm
from leagues.common.limits import INVITATIONS, NEW_COMPETITIONS
from leagues.common.lookups import competition_at, federation_at, own_federation
from leagues.common.permissions import may_find, may_run_federation
from leagues.common.scores import with_live_scores
from leagues.federations.forms import CompetitionChoiceForm, FederationForm
from leagues.federations.services import federations
from leagues.models import Competition, Entry, Federation, Fixture, PastWinner
from leagues.planning.services import plans
from leagues.register.services import admission
from leagues.register.views.previews import describe_twins, merger_form_page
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
    # An imported season's first date is the day of its import.
    last_match = Coalesce(Max("competition__rounds__starts_at"), "competition__created_at")
    winners = winners.annotate(ended_at=last_match)
    older = PastWinner.objects.filter(competition__in=shown)
    context = {
        "federation": federation,
        "competitions": current,
        "fixtures": with_live_scores(
            this_week.for_display().select_related("competition")[:MOST_MATCHES]
        ),
        "tables": [(each, _short_tables(each)) for each in leagues[:MOST_TABLES]],
        "winners": winners.order_by("-ended_at", "-pk")[:MOST_WINNERS],
        "past_winners": older.select_related("competition")[:MOST_WINNERS],
        "runs_it": may_run_federation(user, federation),
        "to_plan": min(
            filter(plans.can_be_planned, current), key=lambda e: e.is_drawn, default=None
        ),
    }
    return render(request, "leagues/federations/federation.html", context)


def _short_tables(competition: Competition) -> list[object]:
    table = standings.of(competition)
    return list(table.tables) if len(table.rows) <= MOST_ROWS else []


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
    federation = own_federation(request, slug)

    def save(form: FederationForm) -> Federation:
        federations.update(form.instance, request.user, form.edited())
        return federation

    form = FederationForm(posted(request), instance=own_federation(request, slug))
    return form_page(request, form, save, title=_("Name, text and rules"), about=federation)


def bring_in(request: UserRequest, slug: str) -> HttpResponse:
    federation = own_federation(request, slug)

    def admit(form: CompetitionChoiceForm) -> list[str]:
        competition = competition_at(form.cleaned_data["competition"].slug)
        return describe_twins(admission.bring_in(competition, federation, request.user))

    return merger_form_page(
        request,
        CompetitionChoiceForm(posted(request), request.user, number_in(request, "competition")),
        admit,
        federation.get_absolute_url(),
        is_routine=True,
        title=_("Bring in a competition"),
        lead=_("Its other seasons and divisions come too, and its typed clubs."),
        about=federation,
    )


@action
def take_out(request: UserRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    admission.take_out(competition, request.user)
    return redirect(competition)


def add_officer(request: UserRequest, slug: str) -> HttpResponse:
    federation = own_federation(request, slug)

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
    federation = own_federation(request, slug)
    federations.remove_officer(
        federation, request.user, get_object_or_404(federation.officers, pk=pk)
    )
    return redirect(federation)
