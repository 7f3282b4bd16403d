"""The organiser's decisions on results, withdrawals and ties."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import form_page, posted
from leagues.common.log import Reason
from leagues.common.lookups import (
    competition_at,
    entry_at,
    own_competition,
    own_fixture,
    round_at,
    round_url,
)
from leagues.common.permissions import may_organise
from leagues.common.result_wording import in_words
from leagues.competitions.services import corrections, protest_rulings, tie_decisions, withdrawals
from leagues.desk.forms.results import ResultForm
from leagues.desk.forms.rulings import (
    ProtestRulingForm,
    ReplayForm,
    RoundResultsForm,
    RulingForm,
    TieForm,
    WithdrawalForm,
)
from leagues.desk.views.previews import previewed_form_page
from leagues.fixtures.services import scoresheets
from leagues.models import Fixture, Protest


def set_result(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = own_fixture(request, slug, pk)

    def change(form: ResultForm) -> Fixture:
        ticks = {name: form.cleaned_data.get(name, False) for name in ("reset", "publish")}
        fresh = own_fixture(request, slug, pk)
        corrections.set_result(fresh, request.user, form.result(), form.standing_goals(), **ticks)
        return fixture

    form = ResultForm(posted(request), fixture)
    if not corrections.needs_a_reason(fixture):
        return form_page(request, form, change, title=_("Enter the result"), about=fixture)
    title = _("Correct or award the result")
    lead = ""
    if fixture.status == Fixture.Status.DISPUTED:
        sheet = fixture.scoresheet
        outcome = in_words(fixture, scoresheets.result_on(sheet))
        facts = {"outcome": outcome, "objection": sheet.objection}
        lead = _("On the sheet: %(outcome)s The objection: “%(objection)s”") % facts
    return previewed_form_page(
        request, form, change, fixture.competition, title=title, lead=lead, about=fixture
    )


def round_results(request: UserRequest, slug: str, number: int) -> HttpResponse:
    round_ = round_at(slug, number)
    may_organise.require(request.user, round_.competition)

    def save(form: RoundResultsForm) -> str:
        corrections.enter_scores(form.scores(), request.user)
        messages.success(request, _("Saved."))
        return round_url(round_)

    return form_page(
        request,
        RoundResultsForm(posted(request), corrections.awaiting_a_score(round_)),
        save,
        "leagues/competitions/round_results.html",
        title=round_,
        lead=_("Leave a match empty if it has not been played. A forfeit is entered on its page."),
        about=round_.competition,
    )


def order_replay(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = own_fixture(request, slug, pk)
    return previewed_form_page(
        request,
        ReplayForm(posted(request), fixture),
        lambda form: corrections.order_replay(
            own_fixture(request, slug, pk), request.user, **form.cleaned_data
        ),
        fixture.competition,
        title=_("Order a replay"),
        about=fixture,
    )


def rule_on_protest(request: UserRequest, slug: str, pk: int, protest: int) -> HttpResponse:
    def afresh() -> Protest:
        return get_object_or_404(own_fixture(request, slug, pk).protests, pk=protest)

    lodged = afresh()
    said = [(lodged.team, lodged.grounds), (lodged.rival, lodged.answer)]
    quote = _("%(club)s writes: “%(text)s”")
    return previewed_form_page(
        request,
        ProtestRulingForm(posted(request), lodged),
        lambda form: protest_rulings.rule(afresh(), request.user, **form.cleaned_data),
        lodged.fixture.competition,
        title=_("Rule on the protest"),
        lead=" ".join(quote % {"club": club, "text": text} for club, text in said if text),
        about=lodged.fixture,
    )


def cancel(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = own_fixture(request, slug, pk)
    return previewed_form_page(
        request,
        RulingForm(posted(request), fixture),
        lambda form: corrections.cancel(
            own_fixture(request, slug, pk), request.user, **form.cleaned_data
        ),
        fixture.competition,
        title=_("Cancel the match"),
        lead=_(
            "It will count for neither side. In a knock-out round of one match, neither goes "
            "through."
        ),
        about=fixture,
    )


def withdraw(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    entry = entry_at(slug, pk)
    competition = entry.competition
    may_organise.require(request.user, competition)
    return previewed_form_page(
        request,
        WithdrawalForm(posted(request), competition),
        lambda form: withdrawals.withdraw(entry_at(slug, pk), request.user, **form.cleaned_data),
        competition,
        title=_("Withdraw %(team)s") % {"team": entry},
        about=competition,
    )


def reinstate(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    entry = entry_at(slug, pk)
    may_organise.require(request.user, entry.competition)
    return previewed_form_page(
        request,
        forms.Form(posted(request)),
        lambda form: withdrawals.reinstate(entry_at(slug, pk), request.user),
        entry.competition,
        title=_("Bring %(team)s back") % {"team": entry},
        lead=_("Its results count again, and its other matches are to be played."),
        about=entry.competition,
    )


def reopen_tie(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    competition = own_competition(request, slug)
    return previewed_form_page(
        request,
        forms.Form(posted(request)),
        lambda form: tie_decisions.take_back(competition_at(slug), request.user, pk),
        competition,
        title=_("Take back a broken tie"),
        about=competition,
    )


def decide_tie(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)
    ties = tie_decisions.level_teams(competition)
    if not ties:
        return redirect(competition)

    def change(form: TieForm) -> None:
        data = form.cleaned_data
        order, reason = data["order"], Reason(data["reason"], data["publish"])
        tie_decisions.decide(
            competition_at(slug), request.user, order, by_lots=data["lots"], reason=reason
        )

    teams = list(competition.entries.filter(pk__in=ties[0]))
    return previewed_form_page(
        request,
        TieForm(posted(request), teams, tie_decisions.places_at_stake(competition, ties[0])),
        change,
        competition,
        title=_("Break a tie"),
        lead=_("Nothing in the results separates these teams. Give each its place."),
        about=competition,
    )
