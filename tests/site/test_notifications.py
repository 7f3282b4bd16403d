from datetime import timedelta

import pytest
from django.core import mail

from canonniers_site.accounts.models import User
from canonniers_site.core import sentences
from canonniers_site.notifications.models import Notice
from leagues.fixtures.services import reminders, scheduling
from tests.support.jobs import send_due_mail
from tests.support.leagues import club_of, drawn
from tests.support.pages import open_form
from tests.support.races import at_once


@pytest.fixture
def fixture(clock, organiser, captain):
    made = drawn(organiser, club_of(captain, "A"), "B").fixtures.get()
    Notice.objects.all().delete()
    return made


def move(fixture, **span):
    scheduling.move(fixture, fixture.competition.organiser, fixture.starts_at + timedelta(**span))


def test_a_mail_is_in_its_readers_language_and_zone(fixture, captain):
    User.objects.filter(pk=captain.pk).update(language="fr", time_zone="Indian/Reunion")
    move(fixture, days=1)
    send_due_mail()
    (sent,) = mail.outbox
    assert "25 mars à 23h30" in sent.subject
    assert f"http://testserver{fixture.get_absolute_url()}" in sent.body


def test_a_notice_of_a_fixture_names_its_competition(fixture, captain, client):
    move(fixture, days=1)
    send_due_mail()
    client.force_login(captain)
    assert f"<small>{fixture.competition.name} · " in client.get("/notices/").text
    assert mail.outbox[0].body.startswith(f"{fixture.competition.name}\n")


@pytest.mark.django_db(transaction=True)
def test_racing_workers_send_one_mail(organiser, captain):
    drawn(organiser, club_of(captain, "A"), "B", first_date="2099-01-01")
    assert at_once(*[send_due_mail] * 4) == [None] * 4
    assert len(mail.outbox) == 1


def test_reminders_come_once_each_and_again_for_a_new_time(fixture, clock):
    def reminded():
        reminders.send_due()
        return list(
            Notice.objects.filter(code="reminder").order_by("pk").values_list("kind", flat=True)
        )

    clock.run_until(fixture.starts_at - timedelta(hours=25))
    assert reminded() == []
    clock.run(hours=1)
    assert reminded() == ["day_before"]
    clock.run_until(fixture.starts_at - timedelta(minutes=15))
    assert reminded() == ["day_before", "just_before"]
    move(fixture, hours=2)
    assert reminded() == ["day_before", "just_before", "day_before"]


@pytest.mark.parametrize(("delivery", "notices"), [("site", 1), ("off", 0)])
def test_each_kind_has_its_switch(fixture, client, captain, delivery, notices):
    client.force_login(captain)
    client.post("/notices/settings/", open_form(client, "/notices/settings/").data(times=delivery))
    move(fixture, days=1)
    send_due_mail()
    assert (captain.notices.count(), mail.outbox) == (notices, [])


def test_a_notice_is_new_until_it_has_been_seen(fixture, client, captain):
    move(fixture, days=1)
    client.force_login(captain)
    assert [">New<" in client.get("/notices/").text for _ in range(2)] == [True, False]


def test_a_name_with_a_percent_sign_stays_text():
    facts = {"club": "100%(s", "competition": "<b>"}
    assert sentences.word("club_invited", facts) == "100%(s is invited to <b>."


def test_an_unconfirmed_address_gets_no_notice(fixture, captain):
    captain.emailaddress_set.update(verified=False)
    move(fixture, days=1)
    send_due_mail()
    assert (mail.outbox, captain.notices.count()) == ([], 1)
