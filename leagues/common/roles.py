from dataclasses import dataclass

from canonniers_site.accounts.models import User
from leagues.models import Club, Fixture, Member, Side


@dataclass(frozen=True)
class Role:
    """What someone is to a fixture."""

    captain_of: list[Side]
    member: Member | None
    organises: bool

    @property
    def is_involved(self) -> bool:
        return bool(self.captain_of or self.member or self.organises)


def role_in(fixture: Fixture, user: User | None) -> Role:
    clubs = {side: fixture.team(side).club for side in Side}
    captain_of = [
        side
        for side, club in clubs.items()
        if club.kind != Club.Kind.COMPUTER and club.is_run_by(user)
    ]
    return Role(captain_of, member_playing(fixture, user), fixture.competition.is_run_by(user))


def member_playing(fixture: Fixture, user: User | None) -> Member | None:
    if user is None:
        return None
    place = user.roster_places.filter(entry__in=[fixture.home_id, fixture.away_id]).first()
    return place.member if place else None
