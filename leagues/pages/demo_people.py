"""The demo's competitions at real tables. Every score in them is that of a match between bots."""

from datetime import time, timedelta
from random import Random

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from canonniers_site.accounts.models import User
from canonniers_site.notifications.models import Notice
from games.bots import arena
from games.engine.cards import Team
from leagues.challenges.services import ladders
from leagues.clubs.services import clubs
from leagues.competitions.services import competitions, corrections, draw, entries, people
from leagues.models import Club, Competition, Entrants, Fixture, Result, Venue

NAMES = (
    "Odile",
    "Marcel",
    "Colette",
    "Lucien",
    "Ginette",
    "Raymond",
    "Simone",
    "Fernand",
    "Paulette",
    "Gaston",
    "Yvette",
    "Roger",
    "Suzanne",
    "Émile",
    "Josette",
    "Albert",
    "Denise",
    "Léon",
    "Huguette",
    "Maurice",
    "Mireille",
    "Victor",
)
CLUBS = ("Biganos", "Gujan", "", "Lanton", "Mios")
REGULARS = {"pinasse": "Piraillan", "tchanquee": "Le Canon", "arguin": "Pyla"}
REGULARS |= {"esquirey": "Claouey", "mimbeau": "Cap Ferret", "leyre": "Le Teich"}
ON_THE_LADDER, CHALLENGES = 9, 14


@transaction.atomic
def prepare(organiser: User, captain: User) -> None:
    rng, last_notice = Random(1), Notice.objects.order_by("pk").last()
    if not Competition.objects.filter(slug="demo-open").exists():
        _open(organiser, captain, rng)
    if not Competition.objects.filter(slug="demo-ladder").exists():
        _ladder(organiser, captain, rng)
    if not User.objects.filter(username__in=REGULARS).exists():
        _last_winter(organiser, rng)
    Notice.objects.filter(pk__gt=last_notice.pk if last_notice else 0).delete()


def _competition(slug: str, organiser: User, **settings: object) -> Competition:
    usual = {"entrants": Entrants.PLAYERS, "venue": Venue.IN_PERSON}
    competition = Competition(first_date=timezone.localdate(), **usual | settings)
    competitions.create(competition, organiser)
    competition.slug = slug
    competition.save(update_fields=["slug"])
    return competition


def _play(fixture: Fixture, organiser: User, rng: Random) -> None:
    match = arena.deal(2, rng)
    arena.play_out(match, dict.fromkeys(Team, "club"), rng)
    score = match.score[Team.BLANC], match.score[Team.VERT]
    corrections.enter_scores({fixture: [score]}, organiser)


def _last_winter(organiser: User, rng: Random) -> None:
    """Six accounts, which nobody can sign in to, and their clubs, so that there are ratings."""
    singles = _competition("demo-singles", organiser, name="Simples d’hiver")
    league = _competition("demo-winter", organiser, name="Ligue d’hiver", entrants=Entrants.CLUBS)
    for number, (username, town) in enumerate(REGULARS.items()):
        user, (main, second) = User.objects.create_user(username), clubs.STRIPS[number + 1]
        club = Club(name=f"{town} Cartes Club", town=town, main_colour=main, second_colour=second)
        club.wants_players = number < 2
        entries.enter(league, clubs.register(club, user), user)
        people.enter(singles, user, username, club.name)
    for competition in (singles, league):
        draw.publish(competition, organiser, seed=1)
        for fixture in list(competition.fixtures.all()):
            _play(fixture, organiser, rng)
        competition.fixtures.update(starts_at=F("starts_at") - timedelta(weeks=6))
        competition.rounds.update(starts_at=F("starts_at") - timedelta(weeks=6), deadline=None)
        competition.first_date -= timedelta(weeks=6)
        competition.save(update_fields=["first_date"])


def _open(organiser: User, captain: User, rng: Random) -> None:
    """In its second round, with the captain's table among those still playing."""
    open_ = _competition(
        "demo-open",
        organiser,
        name="Open de la Jetée",
        place="Salle du Port, Arcachon",
        format="swiss",
        checks_in=True,
        kick_off=time(0),
        match_minutes=30,
        play_off_places=4,
        tiebreaks=["goal_difference", "goals_for", "lots"],
    )
    people.enter(open_, captain, captain.username, "Canonniers d’Arcachon")
    typed = [people.Typed([name], CLUBS[n % len(CLUBS)]) for n, name in enumerate(NAMES)]
    people.type_in(open_, organiser, typed, here=True)
    draw.publish(open_, organiser, seed=1)
    for fixture in list(open_.fixtures.pending()):
        _play(fixture, organiser, rng)
    others = open_.fixtures.pending().exclude(home__roster__user=captain)
    for fixture in list(others.exclude(away__roster__user=captain))[::2]:
        _play(fixture, organiser, rng)


def _ladder(organiser: User, captain: User, rng: Random) -> None:
    """With a challenge every other day, and the captain just arrived at its foot."""
    ladder = _competition("demo-ladder", organiser, name="Échelle du Bassin", format="ladder")
    typed = [people.Typed([name]) for name in NAMES[:ON_THE_LADDER]]
    people.type_in(ladder, organiser, typed, here=False)
    draw.publish(ladder, organiser, seed=1)
    for _challenge in range(CHALLENGES):
        stage = ladders.ladder_of(ladder)
        pairs = [
            (one.entry, other) for one in stage.rungs for other in stage.within_reach(one.entry)
        ]
        allowed = [pair for pair in pairs if not stage.why_not(*pair)]
        _play(ladders.challenge(*rng.choice(allowed), organiser), organiser, rng)
        ago = timedelta(days=2)
        ladder.entries.update(joined_at=F("joined_at") - ago)
        ladder.fixtures.update(starts_at=F("starts_at") - ago)
        Result.objects.filter(fixture__competition=ladder).update(
            recorded_at=F("recorded_at") - ago
        )
    ladder.first_date -= CHALLENGES * ago
    ladder.save(update_fields=["first_date"])
    people.enter(ladder, captain, captain.username)
