"""The sample season of `serve --demo`. Every result in it comes from a match that bots played."""

import secrets
from datetime import time, timedelta

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.core.management.base import OutputWrapper
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.core.views import action
from canonniers_site.notifications.models import Notice
from games.models import Game, Level
from games.services import clocks
from leagues.clubs.services import clubs, members
from leagues.clubs.services.teams import update_entries
from leagues.common import fixture_states
from leagues.common.locks import changing
from leagues.competitions.services import competitions, draw, entries
from leagues.fixtures.services import final_whistle, kick_off, lobby, scheduling
from leagues.models import Club, Competition, Entry, Federation, Fixture, Room, Round, Side, Venue
from leagues.pages import demo_people
from leagues.register.services import admission

WATCHING_PACE_MS = 3000
VILLAGES = ("Biganos", "Gujan", "Lanton", "Lège", "Mios", "Taussat")
PASSWORD = "boulet-de-canon"
CAPTAIN, STAFF = "capitaine", "moderateur"
LOGINS = {CAPTAIN: "captain of a club", "organisateur": "runs the league", STAFF: "staff"}


def open_up(stdout: OutputWrapper, **kwargs: object) -> None:
    prepare()
    found_the_federation()
    people = User.objects.in_bulk(["organisateur", CAPTAIN], field_name="username")
    if len(people) == 2:  # a visitor may have deleted either account
        demo_people.prepare(people["organisateur"], people[CAPTAIN])
    keep_a_match_going()
    for username, password in set_passwords().items():
        stdout.write(f"Login: {username}  Password: {password}  ({LOGINS[username]})")


@transaction.atomic
def prepare() -> None:
    User.objects.get_or_create(username=STAFF, defaults={"is_staff": True})
    if Competition.objects.filter(slug="demo").exists():
        return
    captain, organiser, _staff = (User.objects.get_or_create(username=name)[0] for name in LOGINS)
    club = Club(name="Canonniers d’Arcachon", town="Arcachon", main_colour="#c62828")
    clubs.register(club, captain)
    members.add_by_name(club, captain, "Numéro 10")
    cup = {"format": "cup", "stage_options": {"third_place": True}, "kick_off": time(18)}
    for slug, name, played, options in (
        ("demo", "Championnat du Bassin", 6, {"stage_options": {"legs": 2}}),
        ("demo-cup", "Coupe de la Dune", 1, cup),
    ):
        competition = Competition.objects.create(
            slug=slug,
            name=name,
            organiser=organiser,
            team_size=2,
            first_date=timezone.localdate() + timedelta(days=1),
            absence=Competition.Absence.ROBOTS,
            **options,
        )
        entries.enter(competition, club, captain)
        entries.add_robots(competition, organiser, 7)
        draw.publish(competition, organiser, seed=1)
        _wind_back(competition, timedelta(weeks=played))
        for round_ in competition.rounds.all()[:played]:
            _play(round_)
    Notice.objects.all().delete()


@transaction.atomic
def found_the_federation() -> None:
    """With a division at real tables whose calendar is left for the visitor to plan."""
    if Federation.objects.filter(slug="demo").exists():
        return
    organiser, today = User.objects.get(username="organisateur"), timezone.localdate()
    federation = Federation.objects.create(
        slug="demo",
        name="Fédération du Bassin",
        about="Les Canonniers, d’Arcachon au Cap Ferret.",
        rules="- Une victoire vaut **trois points**.\n- Le club qui reçoit fournit les cartes.",
    )
    federation.officers.add(organiser)
    for competition in organiser.organised.filter(slug__in=["demo", "demo-cup"], federation=None):
        admission.bring_in(competition, federation, organiser)
    federation.news.create(title="La saison est lancée", text="Bon match à toutes et à tous !")
    first_day, last_day = today + timedelta(weeks=5), today + timedelta(weeks=7)
    federation.closed_periods.create(name="Vacances", first_day=first_day, last_day=last_day)
    division = Competition(
        name="Division des Villages",
        federation=federation,
        venue=Venue.IN_PERSON,
        first_date=today + timedelta(weeks=1),
        stage_options={"legs": 2},
    )
    competitions.create(division, organiser)
    entries.type_in(division, organiser, [(f"Amicale de {town}", town) for town in VILLAGES])
    shared = Room.objects.create(name="Salle du Port", address="1 quai des Pinasses")
    for number, club in enumerate(Club.objects.filter(entries__competition=division)):
        club.home_weekday, club.short_name = (4, 4, 1, 2, 3, 4)[number], club.town
        club.room = shared if number < 2 else Room.objects.create(name=f"Foyer de {club.town}")
        club.save()
        update_entries(club)


def set_passwords() -> dict[str, str]:
    """The usual one is published, so at a public address each start makes its own."""
    passwords = {}
    # A visitor of an older demo may have signed up under the staff's name, and keeps their account.
    for user in (
        User.objects.filter(username__in=LOGINS)
        .exclude(username=STAFF, is_staff=False)
        .order_by("is_staff", "pk")
    ):
        password = secrets.token_urlsafe(12) if settings.IS_PUBLIC else PASSWORD
        if not user.check_password(password):  # setting it signs everybody out
            user.set_password(password)
            user.save(update_fields=["password"])
        passwords[user.username] = password
    return passwords


def captain_to_play_as() -> User | None:
    """At a public address, nobody is signed in without a password."""
    if not settings.DEMO or settings.IS_PUBLIC:
        return None
    return User.objects.filter(username=CAPTAIN, is_active=True).first()


def keep_a_match_going() -> None:
    """Two robot clubs bring their fixture forward, so that there is one to watch."""
    league = Competition.objects.filter(slug="demo").first()
    if league is None or league.fixtures.filter(status=Fixture.Status.PLAYING).exists():
        return
    robots = {f"{side}__kind": Entry.Kind.ROBOT for side in Side}
    coming = league.fixtures.filter(status=Fixture.Status.SCHEDULED, **robots)
    if fixture := coming.for_display().first():
        with changing(league):
            fixture_states.reschedule(fixture, timezone.now())
            kick_off.start(fixture, *lobby.squads(fixture))
            Game.objects.filter(table__fixture=fixture).update(pace_ms=WATCHING_PACE_MS)


def _wind_back(competition: Competition, span: timedelta) -> None:
    competition.first_date -= span
    competition.save(update_fields=["first_date"])
    calendar = competition.calendar
    for round_, starts_at in zip(competition.rounds.all(), calendar.kick_offs(), strict=False):
        round_.starts_at, round_.deadline = starts_at, calendar.deadline(starts_at)
        round_.save()
        for fixture in round_.fixtures.all():
            fixture_states.reschedule(fixture, starts_at)


def _play(round_: Round) -> None:
    while fixture := round_.fixtures.pending().for_display().first():
        kick_off.start(fixture, *lobby.squads(fixture))
        games = Game.objects.filter(table__fixture=fixture)
        games.update(pace_ms=0, due_at=timezone.now())
        for game in games:
            game.seats.update(bot=Level.CLUB)
            clocks.advance(game.pk, game.version)
        games.update(created_at=fixture.starts_at, finished_at=fixture.starts_at)
        final_whistle.collect(fixture)


@action
def play(request: HttpRequest) -> HttpResponse:
    """Sign the visitor in as the demo's captain, and start the round of their next fixture."""
    captain = captain_to_play_as()
    if captain is None:
        raise Http404
    login(request, captain)
    messages.info(request, _("You are now signed in as the demo's captain."))
    theirs = Fixture.objects.filter(competition__slug="demo").pending()
    fixture = theirs.of_teams(Entry.objects.filter(roster__user=captain)).first()
    if fixture is None:
        return redirect("home")
    if organiser := fixture.competition.organiser:
        scheduling.start_round_now(fixture.round, organiser)
    return redirect(fixture)
