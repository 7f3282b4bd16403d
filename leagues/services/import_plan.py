"""Working out what a file would change in a competition, without changing anything."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, time

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.models import Competition, Entry, Fixture, Result
from leagues.rules.names import name_key
from leagues.rules.outcomes import Verdict
from leagues.services.clubs import with_a_captain
from leagues.services.import_pairing import Pairing
from leagues.spreadsheets.contents import Match, Question, Reading
from leagues.spreadsheets.remarks import State

# When only the day is known, noon keeps it the same day in nearly every reader's zone.
SOME_TIME_THAT_DAY = time(12)

STATUS_OF = {State.POSTPONED: Fixture.Status.POSTPONED, State.CANCELLED: Fixture.Status.VOID}


@dataclass
class Change:
    """What one row says of one fixture, where that is not already so."""

    match: Match
    fixture: Fixture | None
    starts_at: datetime | None = None
    result: Result | None = None
    status: str = ""
    summary: str = ""
    """For a known fixture: how it stood, and how it will."""

    @property
    def remark(self) -> str:
        if self.result and self.result.kind != Result.Kind.PLAYED:
            return self.result.get_kind_display()
        return str(Fixture.Status(self.status).label) if self.status else ""

    def __bool__(self) -> bool:
        return bool(self.fixture is None or self.starts_at or self.result or self.status)


@dataclass
class Plan:
    reading: Reading
    entries: dict[str, Entry]
    """The teams already there, by the key of their name."""
    new_clubs: dict[str, tuple[str, str]]
    """The name and town of each club to create, by key."""
    added: list[Change] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)
    unchanged: int = 0
    warnings: list[str] = field(default_factory=list)

    @property
    def unusual_rows(self) -> list[str]:
        """Every row that was read as a forfeit, a cancellation or a postponement."""
        return [
            match.place.about(f"{match.home} – {match.away}. {words}")
            for match in self.reading.matches
            if (words := _if_unusual(match))
        ]


def _if_unusual(match: Match) -> str:
    state, verdict, _goals = match.score
    if state is not State.FORFEIT:
        return str(STATUS_OF[state].label) if state in STATUS_OF else ""
    if verdict is Verdict.BOTH_LOSE:
        return _("Both teams forfeited")
    return _("%(team)s forfeited") % {"team": match.away if verdict is Verdict.HOME else match.home}


def file_names(entries: Iterable[Entry]) -> dict[int, str]:
    """What a file calls each team. Namesakes from two towns are told apart by the town."""
    teams = list(entries)
    bearers = Counter(name_key(str(entry)) for entry in teams)
    return {
        entry.pk: f"{entry} ({entry.club.town or entry.club.slug})"
        if bearers[name_key(str(entry))] > 1
        else str(entry)
        for entry in teams
    }


def _renamed(reading: Reading, meant: Mapping[str, str], namesakes: Mapping[str, str]) -> Reading:
    def name(written: str) -> str:
        seen = set()
        while (key := name_key(written)) in meant and key not in seen:
            seen.add(key)
            written = meant[key]
        if key in namesakes:
            raise ValidationError(
                _("Two teams are called “%(name)s”. Add the town, as in “%(example)s”.")
                % {"name": written, "example": namesakes[key]}
            )
        return written

    reading = replace(reading, questions=[*reading.questions])
    if not (meant or namesakes):
        return reading
    matches = [
        each._replace(home=name(each.home), away=name(each.away)) for each in reading.matches
    ]
    for match in matches:
        if name_key(match.home) == name_key(match.away):
            remark = _("%(club)s cannot play itself.") % {"club": match.home}
            raise ValidationError(match.place.about(remark))
    memberships = [each._replace(club=name(each.club)) for each in reading.memberships]
    return replace(reading, matches=matches, memberships=memberships)


def plan(
    competition: Competition, reading: Reading, merges: Mapping[str, str] | None = None
) -> Plan:
    """`merges` gives, for the key of a name in the file, the club that it really is."""
    saved = competition.pk is not None
    teams = list(competition.entries.admitted().select_related("club")) if saved else []
    names = file_names(teams)
    aliases = {key: names[entry.pk] for entry in teams for key in entry.aliases}
    namesakes = {
        name_key(str(each)): names[each.pk] for each in teams if names[each.pk] != str(each)
    }
    reading = _renamed(reading, {**aliases, **(merges or {})}, namesakes)
    key_of = {pk: name_key(name) for pk, name in names.items()}
    entries = {key_of[entry.pk]: entry for entry in teams}
    made = Plan(reading, entries, _new_clubs(reading, entries))

    fixtures: defaultdict[tuple[str, str], list[Fixture]] = defaultdict(list)
    if saved:
        for fixture in competition.fixtures.in_force().select_related("result", "round"):
            fixtures[key_of[fixture.home_id], key_of[fixture.away_id]].append(fixture)
    undone = {key_of[e.pk]: e for e in teams if e.fate in {Entry.Fate.VOID, Entry.Fate.FORFEIT}}
    pairing = Pairing(competition, reading.matches, fixtures, undone.keys())
    made.warnings = [*reading.warnings, *pairing.warnings()]
    made.warnings += [
        _("%(club)s has withdrawn, so its scores are not read.") % {"club": entry}
        for entry in undone.values()
    ]
    if captained := with_a_captain(competition.organiser, made.new_clubs.values()):
        reading.ask(_about_second_clubs(captained))
    for match, known in pairing.pairs():
        if undone and {name_key(match.home), name_key(match.away)} & undone.keys():
            change = Change(match, known, None if known else _starts_at(competition, match, None))
        else:
            change = _compare(competition, match, known)
        if change:
            change.summary = _summary(competition, change, known) if known else ""
            (made.changed if known else made.added).append(change)
        else:
            made.unchanged += 1
    return made


def _about_second_clubs(names: list[str]) -> Question:
    text = _(
        "A club with a captain already has this name: %(names)s. If it is the same club, invite it "
        "to the competition, and import the file once it has accepted."
    )
    choices = {"yes": _("Make another club of the same name")}
    return Question("second-clubs", "", text % {"names": ", ".join(names[:20])}, choices)


def _new_clubs(reading: Reading, entries: dict[str, Entry]) -> dict[str, tuple[str, str]]:
    named = [(each.club, each.town) for each in reading.memberships]
    named += [(name, "") for match in reading.matches for name in (match.home, match.away)]
    clubs: dict[str, tuple[str, str]] = {}
    for name, town in named:
        if name_key(name) not in entries:
            clubs.setdefault(name_key(name), (name, town))
    return clubs


def _compare(competition: Competition, match: Match, fixture: Fixture | None) -> Change:
    change = Change(match, fixture, _starts_at(competition, match, fixture))
    result = _result(competition, match)
    if fixture is None:
        change.result, change.status = result, STATUS_OF.get(match.score.state, "")
    elif result:
        change.result = None if _says_the_same(result, fixture.result) else result
    elif fixture.status == Fixture.Status.VOID and match.score.state is State.TO_COME:
        change.status = Fixture.Status.SCHEDULED if change.starts_at else ""
    elif fixture.is_unplayed or match.score.state is State.CANCELLED:
        # An empty score never wipes a result: the file may simply be older than the match.
        status = STATUS_OF.get(match.score.state, "")
        change.status = "" if status == fixture.status else status
    return change


def _summary(competition: Competition, change: Change, fixture: Fixture) -> str:
    def moment(value: datetime | None) -> str:
        return f"{value.astimezone(competition.zone):%d/%m/%Y %H:%M}" if value else "?"

    def result(value: Result) -> str:
        unusual = value.kind != Result.Kind.PLAYED
        return f"{value} ({value.get_kind_display()})" if unusual else str(value)

    parts = []
    if change.starts_at:
        parts.append(f"{moment(fixture.starts_at)} → {moment(change.starts_at)}")
    if change.result or change.status:
        before = result(fixture.result) if fixture.result else fixture.get_status_display()
        after = result(change.result) if change.result else Fixture.Status(change.status).label
        parts.append(f"{before} → {after}")
    return ", ".join(parts)


def _starts_at(competition: Competition, match: Match, fixture: Fixture | None) -> datetime | None:
    if match.day is None:
        return None
    zone = competition.zone
    known = fixture.starts_at.astimezone(zone) if fixture and fixture.starts_at else None
    hour = match.hour or (known.time() if known else SOME_TIME_THAT_DAY)
    moment = datetime.combine(match.day, hour.replace(second=0, microsecond=0), hour.tzinfo or zone)
    return None if known and known.replace(second=0, microsecond=0) == moment else moment


def _result(competition: Competition, match: Match) -> Result | None:
    state, verdict, goals = match.score
    if verdict is None:
        return None
    awarded = competition.forfeit_goals
    home_goals, away_goals = goals or (
        awarded * (verdict is Verdict.HOME),
        awarded * (verdict is Verdict.AWAY),
    )
    return Result(
        kind=state.value,
        verdict=verdict,
        home_goals=home_goals,
        away_goals=away_goals,
        source=Result.Source.IMPORT,
    )


def _says_the_same(new: Result, old: Result | None) -> bool:
    def facts(result: Result) -> tuple[object, ...]:
        is_forfeit = result.kind == Result.Kind.FORFEIT
        return result.home_goals, result.away_goals, result.verdict, is_forfeit

    return old is not None and facts(new) == facts(old)
