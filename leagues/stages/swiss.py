"""Swiss rounds, each paired when the one before has ended. A correction never pairs one again."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from canonniers_site.notifications.models import Kind
from leagues.common import log, notices
from leagues.models import Competition, Entry, Fixture, Round, Stage
from leagues.rules import swiss
from leagues.stages.rounds import add_stage, kick_off_in
from leagues.standings import standings


def draw(competition: Competition, teams: Sequence[Entry]) -> None:
    rounds = competition.swiss_rounds or swiss.usual_rounds(len(teams))
    if rounds > swiss.most_rounds(len(teams)):
        raise ValidationError(
            _("%(teams)s teams can play at most %(rounds)s rounds without a rematch.")
            % {"teams": len(teams), "rounds": swiss.most_rounds(len(teams))}
        )
    add_stage(competition, Stage.Kind.SWISS, [{}] * rounds)


def advance(competition: Competition) -> bool:
    """Pair the next round if it is time. Says whether the last round has been played."""
    if competition.fixtures.in_tables().pending().exists():
        return False
    to_come = competition.rounds.filter(fixtures=None, teams_left=None)
    if round_ := to_come.first():
        if _pair(competition, round_, rounds_after=to_come.count() - 1):
            return False
        Round.objects.filter(pk__in=to_come).delete()
        log.write(competition, "swiss_cut_short", None)
    return True


def _pair(competition: Competition, round_: Round, rounds_after: int) -> bool:
    teams = competition.entries.active().in_bulk()
    rows = [row for row in standings.compute(competition).rows if row.team.id in teams]
    rows.sort(key=lambda row: (row.rank, teams[row.team.id].drawn_as))
    byes = competition.rounds.exclude(bye=None).values_list("bye", flat=True)
    played = competition.fixtures.in_tables().order_by("round__number").values_list("home", "away")
    history = [*played, *((team, None) for team in byes)]
    points = {row.team.id: row.tally.points for row in rows}
    pairs = swiss.pair_round(list(points), points, history, rounds_after)
    if pairs is None:
        return False
    round_.starts_at = kick_off_in(competition, round_)
    round_.deadline = competition.calendar.deadline(round_.starts_at)
    round_.bye_id = next((home for home, away in pairs if away is None), None)
    round_.save()
    for home, away in pairs:
        if away is not None:
            fixture = Fixture.planned(competition, round_, teams[home], teams[away])
            fixture.save()
            notices.tell(fixture, Kind.TIMES, "fixture_set", starts_at=fixture.starts_at)
    return True
