"""What some fixtures must fit around: the other matches of their teams, players and rooms."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import cache
from itertools import combinations

from django.db.models import Q
from django.utils import timezone

from leagues.common.homes import Home, homes_of
from leagues.models import Competition, Entry, Fixture, Member, Room, RosterPlace

Person = tuple[str, int]


def person_of(member: Member) -> Person:
    return ("user", member.user_id) if member.user_id else ("member", member.pk)


def day_of(fixture: Fixture) -> date:
    assert fixture.starts_at
    return timezone.localdate(fixture.starts_at, fixture.competition.zone)


class Surroundings:
    """The fixtures need not be saved. It takes a fixed number of queries."""

    def __init__(self, fixtures: Sequence[Fixture], since: datetime, until: datetime) -> None:
        own = {team.pk: team for each in fixtures for team in (each.home, each.away)}
        rooms = {home.room for home in homes_of(own).values() if home.room}
        places = RosterPlace.objects.filter(entry__in=own)
        sharing = RosterPlace.objects.filter(
            Q(member__in=places.values("member")) | Q(user__in=places.values("user"))
        )
        related = Entry.objects.active().exclude(competition__status=Competition.Status.FINISHED)
        related = related.filter(
            Q(club__in={team.club_id for team in own.values()} - {None})
            | Q(pk__in=sharing.values("entry"))
            | Q(club__room__in=rooms)
            | Q(dates__room__in=rooms)
        ).exclude(kind=Entry.Kind.ROBOT)  # a robot can be at two tables
        self.teams = related.in_bulk() | own
        self._homes = homes_of(self.teams)
        self.rosters = defaultdict[int, list[Member]](list)
        people = RosterPlace.objects.filter(entry__in=self.teams).exclude(entry__kind="computer")
        for place in people.select_related("member"):
            self.rosters[place.entry_id].append(place.member)

        others = Fixture.objects.live().filter(Q(home__in=self.teams) | Q(away__in=self.teams))
        others = others.filter(starts_at__range=(since, until)).select_related("round")
        others = others.exclude(status__in=[Fixture.Status.POSTPONED, Fixture.Status.VOID])
        given = {each.pk for each in fixtures}
        self.others = [e for e in others.prefetch_related("competition") if e.pk not in given]
        self._in_a_cup = self._find_cup_teams([*fixtures, *self.others])
        self.closed_days = cache(Competition.closed_days)

    def _find_cup_teams(self, fixtures: Sequence[Fixture]) -> dict[int, list[int]]:
        """Each with the league teams that it may be: the same club's, with the same number.

        Two such teams that are both in leagues are that club's first and second, in two divisions.
        """
        in_ties = {t for f in fixtures if f.round.teams_left for t in (f.home_id, f.away_id)}
        in_tables = {t for f in fixtures if not f.round.teams_left for t in (f.home_id, f.away_id)}
        namesakes = defaultdict[object, list[int]](list)
        for pk, team in self.teams.items():
            if team.club_id and not team.is_robot and (pk in in_tables or pk not in in_ties):
                namesakes[team.club_id, team.number].append(pk)
        return {
            pk: [
                other
                for other in namesakes[self.teams[pk].club_id, self.teams[pk].number]
                if not (self.people(pk) and self.people(other))
                or self.people(pk) & self.people(other)
            ]
            for pk in (in_ties - in_tables) & self.teams.keys()
        }

    def people(self, team: int) -> set[Person]:
        return set(map(person_of, self.rosters[team]))

    def identity(self, team: int) -> int:
        """A cup's team is its league's, where there is no doubt which that is."""
        may_be = self._in_a_cup.get(team, ())
        return may_be[0] if len(may_be) == 1 else team

    def may_be_one(self, team: int, other: int) -> bool:
        is_in_doubt = other in self._in_a_cup.get(team, ()) or team in self._in_a_cup.get(other, ())
        return is_in_doubt or self.identity(team) == self.identity(other)

    def sharing_players(self) -> dict[int, set[int]]:
        """By identity."""
        teams_of = defaultdict[Person, set[int]](set)
        for team in self.teams:
            for person in self.people(team):
                teams_of[person].add(team)
        pairs = {pair for teams in teams_of.values() for pair in combinations(teams, 2)}
        pairs |= {(team, other) for team, others in self._in_a_cup.items() for other in others}
        sharing = defaultdict[int, set[int]](set)
        for one, other in ((self.identity(a), self.identity(b)) for a, b in pairs):
            if one != other:
                sharing[one].add(other)
                sharing[other].add(one)
        return dict(sharing)

    def home(self, team: int) -> Home:
        """A cup's team that has given no dates has those that it gave for its league."""
        home = self._homes.get(team, Home())
        said = [self._homes[each] for each in self._in_a_cup.get(team, ())]
        if home.answered_at or not said:
            return home
        if len(said) == 1:
            return said[0]
        return replace(
            home,
            does_not_host=frozenset().union(*(each.does_not_host for each in said)),
            cannot=frozenset().union(*(each.cannot for each in said)),
        )

    def room(self, fixture: Fixture) -> Room | None:
        return self._homes.get(fixture.home_id, Home()).room if fixture.needs_a_room else None
