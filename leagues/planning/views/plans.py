from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_list_or_404, get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import action, form_page, is_htmx, live_page, posted
from leagues.common.homes import homes_of
from leagues.common.limits import PLANS
from leagues.common.lookups import own_competition
from leagues.common.permissions import may_manage, may_use_plan
from leagues.models import CalendarPlan, Entry
from leagues.planning.forms import PlanForm
from leagues.planning.services import grid, plans


def start(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)

    def save(form: PlanForm) -> CalendarPlan:
        PLANS.spend(request)
        return plans.start(form.competitions(), request.user, **form.cleaned_data)

    form = PlanForm(posted(request), competition, request.user)
    teams = competition.entries.active().exclude(kind=Entry.Kind.ROBOT)
    homes = homes_of(teams.values_list("pk", flat=True))
    return form_page(
        request,
        form,
        save,
        "leagues/planning/start.html",
        title=_("Plan the calendar"),
        lead=_("Each match goes to a date on which its home team can host and both can play."),
        submit=_("Work out a plan"),
        about=competition,
        teams=[(t, homes[t.pk], WEEKDAYS.get(homes[t.pk].weekday, "")) for t in teams],  # type: ignore[arg-type]
        managed=set(may_manage.among(request.user, teams)),
        awaits_answers=any(t.is_registered and not homes[t.pk].answered_at for t in teams),
        closed=dict.fromkeys(filter(None, competition.closed_days().values())),
    )


def _plan_at(request: UserRequest, pk: int) -> CalendarPlan:
    plan = get_object_or_404(CalendarPlan, pk=pk)
    may_use_plan.require(request.user, plan)
    return plan


@require_safe
def plan(request: UserRequest, pk: int) -> HttpResponse:
    plan = _plan_at(request, pk)
    context = {"plan": plan, "first": plan.competitions.order_by("name_key").first()}
    if plan.status == CalendarPlan.Status.PLANNING:
        spent = (timezone.now() - plan.started_at).total_seconds() if plan.started_at else 0
        percent = min(99, round(100 * spent / (plan.seconds or 1)))
        return live_page(request, "leagues/planning/planning.html", context | {"percent": percent})
    if is_htmx(request):
        return HttpResponseClientRefresh()
    preview = grid.preview_of(plan) if plan.status == CalendarPlan.Status.READY else None
    return render(request, "leagues/planning/preview.html", context | {"preview": preview})


@action
def publish(request: UserRequest, pk: int) -> HttpResponse:
    plan = _plan_at(request, pk)
    first, *others = get_list_or_404(plan.competitions.order_by("name_key"))
    plans.publish(plan, request.user)
    messages.success(request, _("The fixtures are published."))
    if others and first.federation:
        return redirect(first.federation)
    return redirect("leagues:fixtures", first.slug)
