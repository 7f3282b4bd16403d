"""A second tap, and a form that has been open while things changed."""

from copy import deepcopy

import pytest
from django.core.cache import cache
from django.db import transaction
from django.http import HttpResponseRedirect
from django.test import Client

from canonniers_site.accounts.models import User
from canonniers_site.core import once
from leagues.clubs.services import members
from leagues.competitions.services import competitions, entries
from leagues.models import Side
from tests.support.leagues import club_of, competition_of, drawn, fresh, team
from tests.support.pages import browser_of, forms_in, open_form
from tests.support.races import at_once
from tests.support.routes import SIGN_UP, everything_stored, filled_in, forms_reached_by


@pytest.mark.parametrize(("who", "least"), [(None, 4), ("captain", 20), ("organiser", 25)])
def test_every_form_sent_twice_acts_once_and_answers_the_same(busy_site, who, least):
    client = browser_of(who and User.objects.get(username=who), enforce_csrf_checks=True)
    acted = 0
    for form in forms_reached_by(client):
        data = filled_in(form)
        cookies = deepcopy(client.cookies)
        with transaction.atomic():
            first = client.post(form.action, data)
            if first.status_code == 200 and (again := forms_in(first)) and again[0].buttons:
                data = again[0].data(**again[0].buttons[-1])  # a preview, with its button
                first = client.post(form.action, data)
            once, client.cookies = (
                everything_stored(),
                deepcopy(cookies),
            )  # the answer was lost
            second = client.post(form.action, data)
            assert everything_stored() == once, form.action
            assert (second.status_code, second.get("Location")) == (
                first.status_code,
                first.get("Location"),
            )
            if first.status_code == 302:
                acted += 1
                assert second.cookies.output() == first.cookies.output(), form.action
            transaction.set_rollback(True)
        client.cookies = cookies
        cache.clear()
    assert acted >= least


@pytest.mark.django_db(transaction=True)
def test_two_sign_ups_at_the_same_instant_both_sign_in():
    clients = [Client(), Client()]
    form = open_form(clients[0], "/accounts/signup/")
    calls = [lambda each=each: each.post(form.action, form.data(**SIGN_UP)) for each in clients]
    assert at_once(*calls) == [None, None]
    assert [each.get("/account/").status_code for each in clients] == [200, 200]
    assert User.objects.count() == 1


def test_another_site_cannot_have_a_visitor_repeat_a_sign_in(captain):
    own, victim = Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True)
    form = open_form(own, "/accounts/login/")
    data = form.data(login="captain", password="a long password")
    assert own.post(form.action, data).status_code == 302
    assert (
        victim.post(form.action, data, headers={"Origin": "https://x.example"}).status_code == 403
    )


def test_a_form_opened_anew_acts_anew(clock, organiser, captain):
    url, client = competition_of(organiser).get_absolute_url(), browser_of(captain)
    club = club_of(captain, "A")
    for _ in range(2):
        form = next(each for each in forms_in(client.get(url)) if "/enter/" in each.action)
        client.post(form.action, form.data(**form.buttons[0]))
    assert club.entries.count() == 2


def test_a_quick_second_scorer_counts_and_the_sheet_stays_on_its_table(
    clock, organiser, captain, mate, rival
):
    clubs = club_of(captain, "A", mate), club_of(rival, "B")
    fixture = drawn(
        organiser, *clubs, venue="in_person", tables=2, decided_by="tables"
    ).fixtures.get()
    clock.run_until(fixture.starts_at)
    client, ours = browser_of(captain), Side.HOME if fixture.home.club == clubs[0] else Side.AWAY

    def goal_form():
        forms = forms_in(client.get(fixture.get_absolute_url()))
        return next(each for each in forms if each.fields.get("side") == [ours])

    form = goal_form()
    for button in form.buttons[:2]:
        client.post(form.action, form.data(table=2, **button))
    assert [str(goal.scorer) for goal in fresh(fixture).scoresheet.goals.all()] == [
        "captain",
        "mate",
    ]
    assert goal_form().fields["table"] == ["2"]


def test_an_open_roster_form_keeps_whoever_joined_since(clock, organiser, captain, mate, stranger):
    club, league, client = (
        club_of(captain, "A", mate),
        competition_of(organiser),
        browser_of(captain),
    )
    entry = entries.enter(league, club, captain)
    form = open_form(client, f"{league.get_absolute_url()}teams/{entry.pk}/roster/")
    members.admit(club, stranger)
    client.post(form.action, form.data(members=form.fields["members"][:1]))
    assert list(map(str, team(league, "A").roster.all())) == ["captain", "stranger"]


def test_open_settings_keep_what_someone_else_changed_since(clock, organiser):
    league, client = competition_of(organiser), browser_of(organiser)
    form = open_form(client, f"{league.get_absolute_url()}settings/points/")
    league.draw_points = 2
    competitions.update(league, organiser, ["draw_points"])
    client.post(form.action, form.data(win_points=4))
    league.refresh_from_db()
    assert (league.win_points, league.draw_points) == (4, 2)


def test_a_box_stays_ticked_through_a_mistake_in_another_field(clock, organiser):
    league, client = competition_of(organiser), browser_of(organiser)
    form = open_form(client, f"{league.get_absolute_url()}settings/matches/")
    rule = "free_discard"
    (form, *_others) = forms_in(client.post(form.action, form.data(house_rules=rule, tables=0)))
    client.post(form.action, form.data(tables=1))
    league.refresh_from_db()
    assert league.house_rules == {rule: True}


def test_a_repeat_does_not_wait_without_end_for_a_slow_first(monkeypatch, rf):
    monkeypatch.setattr(once, "PATIENCE_SECONDS", 0)
    request, repeats = rf.post("/", {"csrfmiddlewaretoken": "x" * 64}), []

    def slow_view(request):
        repeats.append(site(request))
        return HttpResponseRedirect("/")

    site = once.answer_twice_act_once(slow_view)
    assert site(request).status_code == 302
    assert [each.status_code for each in repeats] == [503]


def test_an_open_club_form_keeps_what_another_captain_changed_since(captain):
    club, client = club_of(captain, "A"), browser_of(captain)
    first, second = (open_form(client, "/clubs/a/edit/") for _ in range(2))
    client.post(first.action, first.data(town="Dax"))
    client.post(second.action, second.data(name="Albi"))
    club.refresh_from_db()
    assert (club.name, club.town) == ("Albi", "Dax")
