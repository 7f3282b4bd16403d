"""Finding which known fixture each row of a file is about, by the surest sign first."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Set
from datetime import datetime
from functools import cache
from sys import intern
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.models import Competition, Fixture
from leagues.rules.names import name_key
from leagues.spreadsheets.contents import Match
from leagues.stages.formats import Format

Clubs = tuple[str, str]


class KnownResult(NamedTuple):
    kind: str
    verdict: str
    home_goals: int
    away_goals: int

    def __str__(self) -> str:
        return f"{self.home_goals}–{self.away_goals}"


class Known(NamedTuple):
    """What an import needs of a fixture. 100,000 model instances would take too much memory."""

    pk: int
    round: int
    status: str
    starts_at: datetime | None
    time_known: bool
    result: KnownResult | None

    @property
    def is_unplayed(self) -> bool:
        return self.status in Fixture.UNPLAYED


def known_fixtures(competition: Competition, key_of: Mapping[int, str]) -> dict[Clubs, list[Known]]:
    known = defaultdict(list)
    columns = "pk", "round__number", "status", "starts_at", "time_known"
    results = (f"result__{name}" for name in KnownResult._fields)
    shared = cache(KnownResult)
    for home, away, *row in (
        competition.fixtures.in_force().values_list("home", "away", *columns, *results).iterator()
    ):
        pk, number, status, starts_at, time_known, *result = row
        known[key_of[home], key_of[away]].append(
            Known(
                pk,
                number,
                intern(status),
                starts_at,
                time_known,
                shared(*result) if result[0] else None,
            )
        )
    return dict(known)


def _clubs(match: Match) -> Clubs:
    return name_key(match.home), name_key(match.away)


def _same_score(match: Match, fixture: Known) -> bool:
    result = fixture.result
    return result is not None and match.score.goals == (result.home_goals, result.away_goals)


def _same_round(match: Match, fixture: Known) -> bool:
    return match.round == fixture.round


class Pairing:
    def __init__(
        self,
        competition: Competition,
        matches: list[Match],
        known: dict[Clubs, list[Known]],
        unread: Set[str],
    ) -> None:
        """The scores of the `unread` clubs are ignored, so any of their fixtures will do."""
        self.zone, self.matches, self.free = competition.zone, matches, known
        self.legs = Format(competition).first.legs
        self.meetings = Counter({clubs: len(fixtures) for clubs, fixtures in known.items()})
        self.found: dict[int, Known] = {}
        rows = Counter(map(_clubs, matches))
        self.is_whole = all(
            rows[clubs] >= sum(each.result is not None for each in fixtures)
            for clubs, fixtures in known.items()
        )
        """The file could hold every known result, rather than just the latest ones."""
        listed_in_full = {
            clubs for clubs, fixtures in known.items() if rows[clubs] >= len(fixtures)
        }

        self._take(self._same_moment)
        self._take(lambda m, f: self._same_day(m, f) and _same_round(m, f))
        self._take(_same_round)
        self._take(lambda m, f: self._same_day(m, f) and not self._another_time(m, f))
        self._take(
            lambda m, f: self._is_undated(m, f) and self.is_whole and _clubs(m) in listed_in_full
        )
        self._take(lambda m, f: _same_score(m, f) and (self.is_whole or self._is_undated(m, f)))
        self._take(lambda m, f: f.result is None or not unread.isdisjoint(_clubs(m)))
        for index, match in enumerate(matches):
            if index not in self.found:
                self._refuse_if_doubtful(match)

    def pairs(self) -> list[tuple[Match, Known | None]]:
        return [(match, self.found.get(index)) for index, match in enumerate(self.matches)]

    def warnings(self) -> list[str]:
        warnings = []
        left = sum(each.result is not None for pair in self.free.values() for each in pair)
        if 0 < left <= len(self.found):
            warnings.append(
                _("Results that are here but not in the file, and that stay: %(count)s.")
                % {"count": left}
            )
        if any(m.round and f and not _same_round(m, f) for m, f in self.pairs()):
            warnings.append(
                _("Some rows give another round for a known match. It stays in its own.")
            )
        return warnings

    def _take(self, is_it: Callable[[Match, Known], bool]) -> None:
        for index, match in enumerate(self.matches):
            candidates = self.free.get(_clubs(match))
            if candidates and index not in self.found:
                for position, fixture in enumerate(candidates):
                    if is_it(match, fixture):
                        self.found[index] = candidates.pop(position)
                        break

    def _local(self, fixture: Known) -> datetime | None:
        return fixture.starts_at and fixture.starts_at.astimezone(self.zone)

    def _same_day(self, match: Match, fixture: Known) -> bool:
        local = self._local(fixture)
        return local is not None and match.day == local.date()

    def _same_moment(self, match: Match, fixture: Known) -> bool:
        local = self._local(fixture)
        if not (local and match.day and match.hour):
            return False
        written = datetime.combine(match.day, match.hour, match.hour.tzinfo or self.zone)
        return written == local.replace(second=0, microsecond=0)

    def _another_time(self, match: Match, fixture: Known) -> bool:
        """Played, at another hour and to another score: a second meeting on the same day."""
        timed = match.hour is not None and fixture.time_known
        return timed and fixture.result is not None and not _same_score(match, fixture)

    @staticmethod
    def _is_undated(match: Match, fixture: Known) -> bool:
        return not (match.round or (match.day and fixture.starts_at))

    def _refuse_if_doubtful(self, match: Match) -> None:
        home, away = _clubs(match)
        remark = ""
        for fixture in self.free.get((home, away), ()):
            if not match.round and (self.is_whole or self._is_undated(match, fixture)):
                remark = _(
                    "It may correct the %(score)s between these clubs, or be another match. "
                    "Give it its round, or correct that match on its page."
                ) % {"score": fixture.result}
        is_one_too_many = (
            not match.round and self.meetings[home, away] + self.meetings[away, home] >= self.legs
        )
        for fixture in self.free.get((away, home), ()):
            is_awaited = is_one_too_many and fixture.is_unplayed
            if is_awaited or self._same_day(match, fixture) or _same_round(match, fixture):
                remark = _(
                    "This match is already here with the home and away sides the other way round."
                )
        if remark:
            raise ValidationError(match.place.about(remark))
