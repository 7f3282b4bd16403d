"""Telling the people concerned what has happened in a competition."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from django.urls import reverse

from canonniers_site.accounts.models import User
from canonniers_site.live.channels import announce
from canonniers_site.notifications.models import BEFORE_A_KICK_OFF, Kind
from canonniers_site.notifications.services import notify, stop_sending
from leagues.common import log
from leagues.common.log import NO_REASON, Reason
from leagues.models import Competition, Entry, Fixture, Result
from leagues.rules.outcomes import Verdict


def organisers(competition: Competition) -> set[int]:
    helpers = competition.co_organisers.values_list("pk", flat=True)
    officers = (
        competition.federation.officers.values_list("pk", flat=True)
        if competition.federation
        else ()
    )
    return {*helpers, *officers, *filter(None, [competition.organiser_id])}


def people_of(fixture: Fixture) -> set[int]:
    return Entry.objects.filter(pk__in=[fixture.home_id, fixture.away_id]).people()


def tell(
    fixture: Fixture,
    kind: Kind,
    code: str,
    by: User | None = None,
    *,
    to: set[int] | None = None,
    occasion: object = None,
    **facts: Any,
) -> None:
    """Tell both teams, or those in `to`, but not whoever did it. `expires_at` is not a fact."""
    readers = people_of(fixture) if to is None else to
    if fixture.is_between_people:
        announce(fixture.home.channel, fixture.away.channel)
    if to is None and kind in {Kind.TIMES, Kind.RESULTS}:  # it is moved, called off or over
        stop_sending(readers, BEFORE_A_KICK_OFF, fixture.get_absolute_url())
    notify(
        readers - {by.pk} if by else readers,
        kind,
        code,
        occasion=f"{fixture.pk}:{occasion or fixture.revision}",
        url=fixture.get_absolute_url(),
        heading=fixture.competition.name,
        fixture=fixture,
        **facts,
    )


def tell_pairings(competition: Competition, fixtures: Iterable[Fixture]) -> None:
    """Of a whole new round, which may have over a hundred."""
    people = competition.entries.all().people_of_each()
    for each in fixtures:
        to = people[each.home_id] | people[each.away_id]
        tell(each, Kind.TIMES, "fixture_set", to=to, starts_at=each.starts_at)
    announce(competition.hall_channel)


def tell_result(fixture: Fixture, result: Result) -> None:
    if result.verdict == Verdict.BOTH_LOSE:
        tell(fixture, Kind.RESULTS, "both_forfeited", occasion=result.pk)
    elif result.kind == Result.Kind.FORFEIT:
        absent = fixture.away if result.verdict == Verdict.HOME else fixture.home
        code = "lost_by_penalty" if result.is_penalty else "forfeited"
        tell(fixture, Kind.RESULTS, code, occasion=result.pk, score=result, club=absent)
    else:
        tell(fixture, Kind.RESULTS, "result", occasion=result.pk, score=result)


def announce_change(
    fixture: Fixture, code: str, by: User | None, reason: Reason = NO_REASON, **facts: object
) -> None:
    """A change to when or whether a fixture is played goes both in the log and to its teams."""
    log.write(fixture.competition, code, by, reason=reason, fixture=fixture, teams=(), **facts)
    tell(fixture, Kind.TIMES, code, by, to=None, occasion=None, **facts)


def tell_about_entry(entry: Entry, code: str, by: User) -> None:
    readers = (entry.managers() | organisers(entry.competition)) - {by.pk}
    _tell_of_entry(readers if entry.is_registered else set(), entry, code, "leagues:teams")


def tell_player(readers: set[int], entry: Entry, code: str) -> None:
    _tell_of_entry(readers, entry, code, "leagues:take_part")


def _tell_of_entry(readers: set[int], entry: Entry, code: str, page: str) -> None:
    announce(entry.channel)
    notify(
        readers,
        Kind.INVITATIONS,
        code,
        occasion=str(entry.pk),
        url=reverse(page, args=[entry.competition.slug]),
        club=entry,
        competition=entry.competition,
    )


def call_organisers(competition: Competition, occasion: object) -> None:
    digest = sha256(repr(occasion).encode()).hexdigest()[:16]
    url = reverse("leagues:desk", args=[competition.slug])
    readers = organisers(competition)
    notify(
        readers, Kind.RESULTS, "decision_needed", occasion=digest, url=url, competition=competition
    )


def tell_everyone(competition: Competition, code: str, by: User | None, **facts: Any) -> None:
    """For a change that touches the whole calendar."""
    announce(competition.hall_channel)
    notify(
        (competition.entries.admitted().people() | organisers(competition)) - {by and by.pk},
        Kind.TIMES,
        code,
        occasion=f"{competition.pk}:{competition.version}",
        url=competition.get_absolute_url(),
        about=None,
        heading=competition.name if facts else "",
        competition=competition,
        **facts,
    )
