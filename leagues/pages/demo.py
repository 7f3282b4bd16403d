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
from leagues.common import fixture_states
from leagues.common.locks import changing
from leagues.competitions.services import draw, entries
from leagues.fixtures.services import final_whistle, kick_off, lobby, scheduling
from leagues.models import Club, Competition, Entry, Fixture, Round, Side

WATCHING_PACE_MS = 3000
PASSWORD = "boulet-de-canon"
CAPTAIN, STAFF = "capitaine", "moderateur"
LOGINS = {CAPTAIN: "captain of a club", "organisateur": "runs the league", STAFF: "staff"}


def open_up(stdout: OutputWrapper, **kwargs: object) -> None:
    prepare()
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
