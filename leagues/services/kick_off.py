"""Taking an online fixture from its calendar slot to its tables, or to a forfeit."""

from datetime import datetime, timedelta
from functools import partial

from django.utils import timezone

from canonniers_site.live.channels import announce
from canonniers_site.notifications.models import Kind
from games.engine.cards import STANDARD_BOX, Card
from games.engine.events import Stoppage
from games.models import Game, Level, Seat
from games.services import breaks, clocks, tables
from games.services.pulse import Uptime
from leagues.models import Appearance, Club, Competition, Fixture, Member, Result, Side
from leagues.rules.match_night import Call, call
from leagues.services import fixture_states, journal, results
from leagues.services.guards import changed
from leagues.services.lobby import Squad, squads

LOOK_AGAIN = timedelta(seconds=20)


def grace_ends(fixture: Fixture) -> datetime:
    assert fixture.waiting_since, "only an open table has a grace period"
    return fixture.waiting_since + timedelta(minutes=fixture.competition.grace_minutes)


def watch_table(fixture: Fixture, uptime: Uptime) -> None:
    """Open the table if it is not open yet, and start or forfeit if the time has come."""
    assert fixture.starts_at, "only a fixture with a time is ever due"
    now = timezone.now()
    just_opened = fixture.status == Fixture.Status.SCHEDULED
    fixture.status, waited_since = Fixture.Status.OPEN, fixture.waiting_since
    home, away = squads(fixture)
    sides = home.turnout, away.turnout
    excused = just_opened or any(side.held_up for side in sides)
    fixture.waiting_since = max(
        fixture.starts_at, uptime.since, now if excused else fixture.waiting_since or now
    )
    decision = call(
        sides,
        kicked_off=now >= fixture.starts_at,
        grace_over=uptime.until >= grace_ends(fixture),
        computer_fills_in=fixture.competition.absence == Competition.Absence.COMPUTER,
    )
    _call_back(fixture, home, away)
    _call_back(fixture, away, home)
    if decision is Call.START:
        start(fixture, home, away)
    elif decision is Call.POSTPONE:
        fixture_states.postpone(fixture)
        journal.announce_change(fixture, "nobody_waited", None)
    elif decision is Call.FORFEIT:
        absent = [squad.side for squad in (home, away) if squad.turnout.absent]
        _forfeit(fixture, absent)
    else:
        early = now < fixture.starts_at
        fixture.due_at = fixture.starts_at if early else min(now + LOOK_AGAIN, grace_ends(fixture))
        fixture.save(update_fields=["status", "waiting_since", "due_at"])
    if just_opened or decision is not Call.WAIT:
        changed(fixture.competition, only=fixture)
    elif any(side.held_up for side in sides) or fixture.waiting_since != waited_since:
        announce(fixture.channel)


def _call_back(fixture: Fixture, squad: Squad, rivals: Squad) -> None:
    """A phone that has locked shows no page, but it may show a mail."""
    if rivals.present and squad.line_up and not squad.present:
        to = {player.member.user_id for player in squad.line_up if player.member.user_id}
        journal.tell(fixture, Kind.JUST_BEFORE, "rival_arrived", to=to, club=rivals.entry)


def _forfeit(fixture: Fixture, absent: list[Side]) -> None:
    adjourned = fixture.tables.in_play()
    if not adjourned or len(absent) == 2:
        results.record(fixture, fixture_states.forfeit(fixture, absent, Result.Source.TABLE))
        return
    # Staying away from an adjourned match is walking out of it, and never improves its score.
    fixture.status = Fixture.Status.PLAYING
    fixture.save(update_fields=["status"])
    for table in adjourned.filter(game__status=Game.Status.ADJOURNED):
        breaks.give_up(table.game, Stoppage.WALKED_OUT, table.colour_of(absent[0]))


def start(fixture: Fixture, home: Squad, away: Squad) -> None:
    competition = fixture.competition
    fixture.status, fixture.due_at = Fixture.Status.PLAYING, None
    fixture.bring_forward()
    fixture.save(update_fields=["status", "due_at", "starts_at", "revision"])
    fixture.messages.update(is_open=False)
    if adjourned := fixture.tables.in_play():
        for table in adjourned:
            if table.game.status == Game.Status.ADJOURNED:
                breaks.resume(table.game)
        return
    line_ups = {squad.side: _line_up(squad) for squad in (home, away)}
    box = {Card(card): copies for card, copies in competition.box.items()} or STANDARD_BOX
    size = competition.team_size
    for index in range(fixture.table_count):
        places = [
            (side, *line_ups[side][place])
            for place in range(index * size, (index + 1) * size)
            for side in Side
        ]
        game = tables.open_table(
            [seat for _side, _member, seat in places],
            box,
            kind=Game.Kind.FIXTURE,
            title=competition.name,
            parent_url=fixture.get_absolute_url(),
            parent_channels=f"{competition.channel} {fixture.channel}",
            turn_seconds=competition.turn_seconds,
            options=competition.house_rules,
            golden_goal=fixture.is_decider,
            walk_outs=competition.absence == Competition.Absence.FORFEIT,
        )
        table = fixture.tables.create(number=index + 1, game=game)
        Appearance.objects.bulk_create(
            Appearance(table=table, seat=seat, side=side, member=member)
            for side, member, seat in places
        )
        tables.throw_dice(game)


def _line_up(squad: Squad) -> list[tuple[Member | None, Seat]]:
    new_seat = partial(Seat, side_name=str(squad.entry), at_home=squad.side is Side.HOME)
    seated: list[tuple[Member | None, Seat]]
    if squad.entry.club.kind == Club.Kind.COMPUTER:
        robots = [player.member for player in squad.players][: squad.seats]
        seated = [(each, new_seat(name=each.name, bot=Level.CLUB)) for each in robots]
        level = Level.CLUB
    else:
        people = [player.member for player in squad.line_up]
        seated = [(each, new_seat(name=each.name, user=each.user)) for each in people]
        level = clocks.STAND_IN
    empty = range(squad.seats - len(seated))
    return seated + [(None, new_seat(bot=level)) for _ in empty]
