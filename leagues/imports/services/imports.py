"""Saving what a file says: everything, or nothing."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from itertools import chain

from django.core.exceptions import ValidationError
from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.core.bulk_insert import bulk_insert
from leagues.clubs.services import clubs, members
from leagues.clubs.services.owners import Owner
from leagues.clubs.services.teams import team_of
from leagues.common import fixture_states, log
from leagues.common.locks import changing, takes_long
from leagues.competitions.services import corrections, withdrawals
from leagues.imports.services import import_checks, import_plan
from leagues.imports.services.import_plan import Change, Plan
from leagues.models import Club, Competition, Entry, Fixture, Result, Round, Venue
from leagues.register.services import licences
from leagues.rules.names import name_key
from leagues.spreadsheets.contents import Question, Reading
from leagues.stages import progress
from leagues.standings import standings

BATCH = 2000
SAVED_IN_A_MOMENT = 100
# Two legs, or a file that stops at the halfway point would crown a champion.
NEW_COMPETITION = {"venue": Venue.IN_PERSON, "stage_options": {"legs": 2}}

Progress = Callable[[int, int], None]


class UnansweredError(ValidationError):
    def __init__(self, questions: list[Question]) -> None:
        super().__init__([each.text for each in questions])
        self.questions = questions


def save(
    competition: Competition,
    reading: Reading,
    by: User | None,
    report: Progress = lambda done, total: None,
    merges: Mapping[str, str] | None = None,
    previewed: str = "",
) -> Plan:
    """`by` is None for the operator at the command line. The caller checks anyone else's right."""
    with changing(competition, is_long=is_long(competition, reading)):
        plan = import_plan.plan(competition, reading, merges)
        if previewed and previewed != plan.digest:
            raise ValidationError(_("The competition has changed since your preview. Check again."))
        if questions := plan.reading.open_questions:
            raise UnansweredError(questions)
        import_checks.check(competition, plan)
        entries = _enter_clubs(competition, plan)
        _add_players(plan, entries, by)
        _remember(merges or {}, entries)
        total = len(plan.added) + len(plan.changed)
        for done, change in enumerate(plan.changed, 1):
            _change(competition, change, by)
            report(done, total)
        if plan.added:
            rounds = _rounds_for(competition, plan.added, entries)
            for start in range(0, len(plan.added), BATCH):
                batch = slice(start, start + BATCH)
                _insert(competition, plan.added[batch], rounds[batch], entries, by)
                report(min(len(plan.changed) + batch.stop, total), total)
            if not competition.is_drawn:
                competition.status = Competition.Status.RUNNING
                competition.save(update_fields=["status"])
        if total:
            withdrawals.settle_new_fixtures(competition)
            log.write(competition, "imported", by, added=len(plan.added), changed=len(plan.changed))
        progress.advance(competition)
    return plan


def is_long(competition: Competition, reading: Reading) -> bool:
    rows = len(reading.matches) + 10 * len(reading.memberships)
    return rows > SAVED_IN_A_MOMENT or (competition.pk is not None and takes_long(competition))


def set_adjustments(competition: Competition, points_by_club: Mapping[str, int]) -> None:
    """The operator's adjustments, which replace those of an earlier import."""
    with changing(competition):
        teams = competition.entries.admitted()
        by_key = {name_key(str(entry)): entry for entry in teams}
        for name, points in points_by_club.items():
            if name_key(name) not in by_key:
                raise ValidationError(_("There is no club “%(name)s” to adjust.") % {"name": name})
            adjustments = by_key[name_key(name)].adjustments
            new = {"points": points, "from_round": standings.last_round_played(competition)}
            adjustments.update_or_create(
                reason="", defaults={"points": points}, create_defaults=new
            )
        progress.advance(competition)


def _enter_clubs(competition: Competition, plan: Plan) -> dict[str, Entry]:
    entries = dict(plan.entries)
    for key, (name, town) in plan.new_clubs.items():
        club = clubs.kept_club(Owner.of(competition), name, town, listed=competition.listed)
        if club.kind == Club.Kind.REGISTERED:  # it was typed once, and merged since
            raise ValidationError(
                _("%(club)s has a captain on this site. Invite it instead.") % {"club": club}
            )
        entries[key] = competition.entries.filter(club=club, number=1).first() or _enter(
            club, competition
        )
    return entries


def _add_players(plan: Plan, entries: dict[str, Entry], by: User | None) -> None:
    rows = defaultdict(list)
    for row in plan.reading.memberships:
        rows[name_key(row.club)].append(row)
    for key, players in import_checks.players_by_club(plan).items():
        members.add_imported(entries[key], players)
        licences.record(entries[key], rows[key], by)
        members.place_imported(entries[key], players)


def _enter(club: Club, competition: Competition) -> Entry:
    entry = team_of(club, competition)
    entry.save()
    return entry


def _remember(merges: Mapping[str, str], entries: dict[str, Entry]) -> None:
    """So that the next import of the same file needs no merging."""
    for key in merges:
        meant = key
        for _step in merges:
            meant = name_key(merges[meant]) if meant in merges else meant
        if entry := entries.get(meant):
            entry.aliases = sorted({*entry.aliases, key})
            entry.save(update_fields=["aliases"])


def _set_time_and_status(fixture: Fixture, change: Change) -> None:
    if change.starts_at:
        had_a_time = fixture.pk is not None and fixture.starts_at is not None and fixture.time_known
        fixture.time_known = had_a_time or change.match.hour is not None
        fixture.starts_at = change.starts_at
        if fixture.is_unplayed:
            fixture.plan()
            fixture.hold_if_past()
    if change.status == Fixture.Status.SCHEDULED:
        fixture.plan()
        fixture.hold_if_past()
    elif change.status:
        fixture.status, fixture.due_at, fixture.result = change.status, None, None


def _change(competition: Competition, change: Change, by: User | None) -> None:
    assert change.known, "only a known fixture can change"
    fixture = competition.fixtures.for_display().get(pk=change.known.pk)
    result = change.result
    piles = corrections.piles_that_stand(fixture, result) if result else []
    if change.status and fixture.status != Fixture.Status.FINISHED:
        fixture_states.abandon_play(fixture)
    if change.starts_at or change.status:
        _set_time_and_status(fixture, change)
        fixture.revision += 1
        fixture.save()
    if result:
        result.recorded_by = by
        if fixture.result:
            log.write_result(fixture, result, by)
        fixture_states.finish(fixture, result, piles)


def _teams(change: Change, entries: dict[str, Entry]) -> tuple[int, int]:
    return entries[name_key(change.match.home)].pk, entries[name_key(change.match.away)].pk


def _rounds_for(
    competition: Competition, added: list[Change], entries: dict[str, Entry]
) -> list[Round]:
    """A match without a round goes, in order of date, into the first that both clubs have free."""
    stage = competition.stages.first() or competition.stages.create(imported=True)
    busy: defaultdict[int, int] = defaultdict(int)  # a bit for each round, by team
    known = competition.fixtures.values_list("home", "away", "round__number")
    numbered = ((*_teams(each, entries), each.match.round) for each in added if each.match.round)
    for home, away, number in chain(known, numbered):
        busy[home] |= 1 << number
        busy[away] |= 1 << number

    never = datetime.max.replace(tzinfo=UTC)
    rounds = {round_.number: round_ for round_ in competition.rounds.all()}
    numbers = [each.match.round or 0 for each in added]
    for index in sorted(range(len(added)), key=lambda index: added[index].starts_at or never):
        if not numbers[index]:
            home, away = _teams(added[index], entries)
            taken = busy[home] | busy[away] | 1
            free_bit = ~taken & (taken + 1)
            busy[home] |= free_bit
            busy[away] |= free_bit
            numbers[index] = free_bit.bit_length() - 1
        if (number := numbers[index]) not in rounds:
            rounds[number] = Round(
                competition=competition,
                stage=stage,
                number=number,
                starts_at=added[index].starts_at,
            )
    Round.objects.bulk_create([round_ for round_ in rounds.values() if round_.pk is None])
    return [rounds[number] for number in numbers]


def _insert(
    competition: Competition,
    changes: list[Change],
    rounds: list[Round],
    entries: dict[str, Entry],
    by: User | None,
) -> None:
    fixtures = []
    for change, round_ in zip(changes, rounds, strict=True):
        home, away = _teams(change, entries)
        fixtures.append(
            Fixture(
                competition_id=competition.pk,
                round_id=round_.pk,
                home_id=home,
                away_id=away,
                venue=competition.venue,
            )
        )
        _set_time_and_status(fixtures[-1], change)
    bulk_insert(fixtures)
    played = []
    for fixture, change in zip(fixtures, changes, strict=True):
        if result := change.result:
            result.fixture_id, result.recorded_by = fixture.pk, by
            played.append(result)
    bulk_insert(played)
    Fixture.objects.filter(pk__in=[result.fixture_id for result in played]).update(
        result=Subquery(Result.objects.filter(fixture=OuterRef("pk")).order_by().values("pk")[:1]),
        status=Fixture.Status.FINISHED,
        due_at=None,
    )
