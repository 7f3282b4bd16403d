"""Writing and reading the log of a competition, or of a federation."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from canonniers_site.accounts.models import User
from canonniers_site.core import sentences
from leagues.common.permissions import may_read_reason
from leagues.models import (
    Competition,
    Entry,
    Federation,
    Fixture,
    LogLine,
    Member,
    Registration,
    Result,
)


class Reason(NamedTuple):
    text: str = ""
    is_public: bool = False


NO_REASON = Reason()


def write(
    owner: Competition | Federation,
    code: str,
    by: User | None,
    /,
    *,
    reason: Reason = NO_REASON,
    fixture: Fixture | None = None,
    teams: Iterable[Entry] = (),
    **facts: object,
) -> None:
    """The reason concerns `teams`, those of the fixture, and any that is among the facts."""
    stored = sentences.storable(facts | ({"fixture": fixture} if fixture else {}))
    line = owner.log.create(
        code=code,
        by=by,
        reason=reason.text,
        is_reason_public=reason.is_public,
        fixture=fixture,
        facts=stored,
    )
    if reason.text:
        named = [*teams, *facts.values(), *((fixture.home, fixture.away) if fixture else ())]
        line.share_reason_with(each for each in named if isinstance(each, Entry))


def write_result(
    fixture: Fixture, result: Result, by: User | None, reason: Reason = NO_REASON
) -> None:
    """To be called while `fixture` still has the result that this one replaces."""
    code = "result_corrected" if fixture.result else "result_entered"
    if fixture.result and result.says_the_same_as(fixture.result):
        code = "goals_corrected"
    facts = {"score": result, "old_score": fixture.result or ""}
    write(fixture.competition, code, by, reason=reason, fixture=fixture, teams=(), **facts)


def write_about(member: Member, entry: Entry, code: str, by: User | None) -> None:
    """The name stands as the reason, so that only the organisers and the club read it."""
    write(entry.competition, code, by, reason=Reason(str(member)), club=entry, member=member.pk)


def write_in_register(registration: Registration, code: str, by: User | None, **facts: Any) -> None:
    """Again the name stands as the reason, where it can be changed or erased."""
    member = registration.member
    write(registration.federation, code, by, reason=Reason(str(member)), member=member.pk, **facts)


def show_new_name(member: Member) -> None:
    theirs = Q(competition__entries__club=member.club_id or 0)
    lines = LogLine.objects.filter(
        theirs | Q(federation__in=member.registrations.values("federation"))
    )
    lines.filter(facts__member=str(member.pk)).update(reason=member.name)


def read_by(user: User | None, lines: QuerySet[LogLine]) -> QuerySet[LogLine]:
    """Each with `shows_reason`."""
    shown = may_read_reason.condition(user)
    return lines.select_related("by", "fixture").annotate(shows_reason=shown)
