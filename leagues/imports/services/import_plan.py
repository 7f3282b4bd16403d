"""Working out what a file would change in a competition, without changing anything."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, time
from functools import lru_cache
from hashlib import sha256
from operator import attrgetter

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.clubs.services.clubs import with_a_captain
from leagues.clubs.services.owners import Owner
from leagues.imports.services.import_pairing import Known, KnownResult, Pairing, known_fixtures
from leagues.models import Competition, Entry, Fixture, Result
from leagues.models.entries import team_name
from leagues.rules.names import name_key
from leagues.rules.outcomes import Verdict, verdict_of
from leagues.spreadsheets.contents import Match, Question, Reading
from leagues.spreadsheets.remarks import State
from leagues.spreadsheets.scores import Score

# When only the day is known, noon keeps it the same day in nearly every reader's zone.
SOME_TIME_THAT_DAY = time(12)

CHANGES_SHOWN = 100

STATUS_OF = {State.POSTPONED: Fixture.Status.POSTPONED, State.CANCELLED: Fixture.Status.VOID}


@dataclass(slots=True)
class Change:
    """What one row says of one fixture, where that is not already so."""

    match: Match
    known: Known | None
    starts_at: datetime | None = None
    outcome: KnownResult | None = None
    status: str = ""
    summary: str = ""
    """For a known fixture: how it stood, and how it will."""

    @property
    def result(self) -> Result | None:
        """Unsaved, and a new one each time."""
        return _as_a_model(self.outcome) if self.outcome else None

    @property
    def remark(self) -> str:
        if self.result and self.result.kind != Result.Kind.PLAYED:
            return self.result.get_kind_display()
        return str(Fixture.Status(self.status).label) if self.status else ""

    def __bool__(self) -> bool:
        return bool(self.known is None or self.starts_at or self.outcome or self.status)


def _as_a_model(outcome: KnownResult) -> Result:
    return Result(**outcome._asdict(), source=Result.Source.IMPORT)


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
    def digest(self) -> str:
        """Of what its preview shows."""
        digest = sha256(repr([len(self.added), self.unchanged, *self.new_clubs]).encode())
        for each in self.changed:
            digest.update(
                repr(
                    [each.match.place, each.known, each.starts_at, each.outcome, str(each.status)]
                ).encode()
            )
        return digest.hexdigest()

    @property
    def unusual_rows(self) -> list[str]:
        """Every row that was read as a forfeit, a cancellation or a postponement."""
        return [
            match.place.about(f"{match.home} – {match.away}. {words}")
            for match in self.reading.matches
            if (words := _if_unusual(match))
        ]


def _if_unusual(match: Match) -> str:
    state, verdict, goals = match.score
    if state is State.PLAYED and goals and verdict is not verdict_of(*goals):
        return _("Its status gives another outcome than its score, and the status counts.")
    if state is not State.FORFEIT:
        return str(STATUS_OF[state].label) if state in STATUS_OF else ""
    if verdict is Verdict.BOTH_LOSE:
        return _("Both sides forfeited")
    return _("%(team)s forfeited") % {"team": match.away if verdict is Verdict.HOME else match.home}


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

    reading = replace(reading, questions={**reading.questions}, warnings=[*reading.warnings])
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
    teams = list(competition.entries.admitted()) if saved else []
    names = {entry.pk: str(entry) for entry in teams}
    own = set(map(name_key, names.values()))
    aliases = {key: names[entry.pk] for entry in teams for key in entry.aliases if key not in own}
    bearers = Counter(name_key(each.name) for each in teams)
    namesakes = {}
    for each in filter(attrgetter("has_namesake"), teams):
        if bearers[key := name_key(each.name)] > 1:
            namesakes[key] = names[each.pk]
        else:  # the other is only invited, or has gone
            aliases[key] = names[each.pk]
    elsewhere = _names_changed_elsewhere(competition, reading, {*own, *aliases, *namesakes})
    aliases |= {name_key(old): new for old, new in elsewhere.items()}
    reading = _renamed(reading, {**aliases, **(merges or {})}, namesakes)
    reading.warnings += [
        _("“%(old)s” is read as %(club)s, as in your other competitions.")
        % {"old": old, "club": new}
        for old, new in elsewhere.items()
    ]
    key_of = {pk: name_key(name) for pk, name in names.items()}
    entries = {key_of[entry.pk]: entry for entry in teams}
    made = Plan(reading, entries, _new_clubs(reading, entries))

    fixtures = known_fixtures(competition, key_of) if saved else {}
    undone = {key_of[e.pk]: e for e in teams if e.fate in {Entry.Fate.VOID, Entry.Fate.FORFEIT}}
    pairing = Pairing(competition, reading.matches, fixtures, undone.keys())
    made.warnings = [*reading.warnings, *pairing.warnings()]
    made.warnings += [
        _("%(club)s has withdrawn, so its scores are not read.") % {"club": entry}
        for entry in undone.values()
    ]
    if captained := with_a_captain(Owner.of(competition), made.new_clubs.values()):
        reading.ask(_about_second_clubs(captained))
    for match, known in pairing.pairs():
        if undone and {name_key(match.home), name_key(match.away)} & undone.keys():
            change = Change(match, known, None if known else _starts_at(competition, match, None))
        else:
            change = _compare(competition, match, known)
        if change:
            if known and len(made.changed) < CHANGES_SHOWN:
                change.summary = _summary(competition, change, known)
            (made.changed if known else made.added).append(change)
        else:
            made.unchanged += 1
    return made


def _names_changed_elsewhere(
    competition: Competition, reading: Reading, known: set[str]
) -> dict[str, str]:
    """For a name in the file, the organiser's one team that it meant in other competitions."""
    owner = Owner.of(competition)
    others = Entry.objects.filter(competition__in=owner.competitions()).exclude(aliases=[])
    meant: defaultdict[str, set[str]] = defaultdict(set)
    teams = others.exclude(club=None).values_list("club__name", "number", "aliases")
    for club, number, aliases in teams:
        for key in set(aliases) - known:
            meant[key].add(team_name(club, number))
    if not meant:
        return {}
    written = _new_clubs(reading, {})
    in_use = set(owner.typed_clubs().filter(merged_into=None).values_list("name_key", flat=True))
    return {
        written[key][0]: name
        for key in sorted((meant.keys() & written.keys()) - in_use)
        for name in meant[key]
        if len(meant[key]) == 1 and name_key(name) not in written
    }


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


def _compare(competition: Competition, match: Match, fixture: Known | None) -> Change:
    change = Change(match, fixture, _starts_at(competition, match, fixture))
    outcome = _outcome(match.score, competition.forfeit_goals)
    if fixture is None:
        change.outcome, change.status = outcome, STATUS_OF.get(match.score.state, "")
    elif outcome:
        change.outcome = (
            None if fixture.result and _say_the_same(outcome, fixture.result) else outcome
        )
    elif fixture.status == Fixture.Status.VOID and match.score.state is State.TO_COME:
        change.status = Fixture.Status.SCHEDULED if change.starts_at else ""
    elif fixture.is_unplayed or match.score.state is State.CANCELLED:
        # An empty score never wipes a result: the file may simply be older than the match.
        status = STATUS_OF.get(match.score.state, "")
        change.status = "" if status == fixture.status else status
    return change


def _summary(competition: Competition, change: Change, fixture: Known) -> str:
    def moment(value: datetime | None) -> str:
        return f"{value.astimezone(competition.zone):%d/%m/%Y %H:%M}" if value else "?"

    def result(value: Result) -> str:
        unusual = value.kind != Result.Kind.PLAYED
        return f"{value} ({value.get_kind_display()})" if unusual else str(value)

    parts = []
    if change.starts_at:
        parts.append(f"{moment(fixture.starts_at)} → {moment(change.starts_at)}")
    if change.result or change.status:
        before = (
            result(_as_a_model(fixture.result))
            if fixture.result
            else Fixture.Status(fixture.status).label
        )
        after = result(change.result) if change.result else Fixture.Status(change.status).label
        parts.append(f"{before} → {after}")
    return ", ".join(parts)


def _starts_at(competition: Competition, match: Match, fixture: Known | None) -> datetime | None:
    if match.day is None:
        return None
    zone = competition.zone
    known = fixture.starts_at.astimezone(zone) if fixture and fixture.starts_at else None
    hour = match.hour or (known.time() if known else SOME_TIME_THAT_DAY)
    moment = datetime.combine(match.day, hour.replace(second=0, microsecond=0), hour.tzinfo or zone)
    return None if known and known.replace(second=0, microsecond=0) == moment else moment


@lru_cache(4096)
def _say_the_same(one: KnownResult, other: KnownResult) -> bool:
    return _as_a_model(one).says_the_same_as(_as_a_model(other))


@lru_cache(4096)
def _outcome(score: Score, awarded: int) -> KnownResult | None:
    state, verdict, goals = score
    if verdict is None:
        return None
    home_goals, away_goals = goals or (
        awarded * (verdict is Verdict.HOME),
        awarded * (verdict is Verdict.AWAY),
    )
    return KnownResult(state.value, verdict.value, home_goals, away_goals)
