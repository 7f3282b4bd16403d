"""A club's teams. Each is an entry with its own name and badge, which are kept like the club's."""

from django.core.exceptions import ValidationError
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from leagues.common.locks import changed
from leagues.common.permissions import captains
from leagues.models import Club, Competition, Entry, Member
from leagues.models.entries import team_name
from leagues.rules.names import name_key


def _looks(club: Club, number: int) -> dict[str, str]:
    same = ("name_key", "town", "kind", "main_colour", "second_colour")
    own = {"name": team_name(club.name, number), "crest": club.crest.name or ""}
    own["short_name"] = club.short_name and team_name(club.short_name, number)
    return {field: getattr(club, field) for field in same} | own | {"club_slug": club.slug}


def team_of(club: Club, competition: Competition, number: int = 1) -> Entry:
    """Unsaved."""
    if competition.is_for_people:
        raise ValidationError(_("This competition is for players, not for clubs."))
    return Entry(competition=competition, club=club, number=number, **_looks(club, number))


def next_team(competition: Competition, club: Club) -> Entry:
    if club.archived_at:
        raise ValidationError(_("%(club)s is archived.") % {"club": club})
    taken = set(competition.entries.filter(club=club).values_list("number", flat=True))
    return team_of(club, competition, min(set(range(1, len(taken) + 2)) - taken))


def successor(old: Entry, competition: Competition) -> Entry | None:
    """The same club's team in another competition, if the club is still there."""
    if old.club is None or old.club.archived_at or competition.is_for_people:
        return None
    return next_team(competition, old.club)


def update_entries(club: Club) -> None:
    """After any change to a club that its competitions' pages show."""
    stored = Club.objects.get(pk=club.pk)
    for competition in Competition.objects.filter(entries__club=club).distinct().order_by("pk"):
        changed(competition)
        teams = competition.entries.filter(club=club)
        for team in teams:
            looks = _looks(stored, team.number)
            if name_key(looks["name"]) != name_key(team.name):  # files will have the old one
                team.aliases = sorted({*team.aliases, name_key(team.name), name_key(str(team))})
            teams.filter(pk=team.pk).update(**looks, aliases=team.aliases)
        competition.entries.all().mark_namesakes()


def clubs_to_enter(competition: Competition, user: User | None) -> QuerySet[Club]:
    """A captain's clubs, each with `is_entered` and `is_waiting`."""
    entered = competition.entries.filter(club=OuterRef("pk"))
    waiting = entered.filter(status__in=Entry.UNCONFIRMED)
    return captains.all(user).annotate(is_entered=Exists(entered), is_waiting=Exists(waiting))


def top_scorers(competition: Competition) -> QuerySet[Member]:
    """Members with their `goals` here, the best first, and the id of their club's `first_team`."""
    scoring = Member.objects.filter(goal_piles__result__stands_for__competition=competition)
    counted = scoring.annotate(goals=Count("goal_piles")).select_related("club")
    is_theirs = (
        Q(roster__member=OuterRef("pk")) if competition.is_for_people else Q(club=OuterRef("club"))
    )
    teams = competition.entries.filter(is_theirs)
    return counted.annotate(
        shows_town=Exists(teams.filter(has_namesake=True)),
        first_team=Subquery(teams.admitted().order_by("number").values("pk")[:1]),
    ).order_by("-goals", "name", "pk")
