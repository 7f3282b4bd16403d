from dataclasses import dataclass

from canonniers_site.accounts.models import User
from leagues.models import Club, Fixture, Member, Side
from leagues.services.lobby import member_playing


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
