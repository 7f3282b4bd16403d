"""The knock-out that follows a table: after groups, or for a league's play-off places."""

from dataclasses import replace
from itertools import dropwhile

from django.db.models import F, Max
from django.utils import timezone

from canonniers_site.accounts.models import User
from leagues.models import Competition, Entry, Round, Stage
from leagues.rules import bracket
from leagues.stages import knockout
from leagues.stages.knockout import Knockout
from leagues.stages.ranking import Qualification
from leagues.stages.rounds import add_rounds


def advance(
    competition: Competition, outcome: Qualification | None, reset_by: User | None
) -> Knockout | None:
    """`outcome` is None while the tables are not settled."""
    seeds = outcome.seeds if outcome else []
    stage = competition.stages.filter(kind=Stage.Kind.KNOCKOUT).first()
    if stage is None:
        # A season that already has a successor is past deciding who goes up.
        if not seeds or Competition.objects.filter(previous_season=competition).exists():
            return None
        stage = competition.stages.create(kind=Stage.Kind.KNOCKOUT, number=2)
    same_teams = set(seeds) == set(filter(None, stage.slots))
    # Once it has begun, a correction that only reorders the seeds leaves the bracket alone.
    if not (same_teams and competition.fixtures.exclude(tie=None).begun().exists()):
        stage.slots = bracket.seeded_slots(seeds, outcome.group_of) if outcome and seeds else []
        stage.save(update_fields=["slots"])
        placed = [Entry(pk=team, drawn_as=place) for place, team in enumerate(seeds)]
        Entry.objects.bulk_update(placed, ["drawn_as"])
    if competition.format != Competition.Format.GROUPS:
        _fit_rounds(competition, stage, len(seeds))
    played = knockout.advance(competition, stage, reset_by)
    return played if seeds else None


def _fit_rounds(competition: Competition, stage: Stage, teams: int) -> None:
    """A league's play-off places can change at any time, so its draw has no such rounds."""
    wanted = knockout.rounds_for(competition, teams) if teams > 1 else []
    stage.rounds.filter(fixtures=None).exclude(
        teams_left__in=[r["teams_left"] for r in wanted]
    ).delete()
    there = list(stage.rounds.values("teams_left", "leg"))
    now = timezone.now()
    last = competition.rounds.aggregate(last=Max("starts_at"))["last"] or now
    calendar = replace(competition.calendar, first_date=timezone.localdate(last, competition.zone))
    kick_offs = dropwhile(lambda each: each <= max(last, now), calendar.kick_offs())
    if add_rounds(stage, [each for each in wanted if each not in there], kick_offs) and there:
        _put_in_order(stage)


def _put_in_order(stage: Stage) -> None:
    """Semi-finals that were added take the number and the date that the final had."""
    columns = ["number", "starts_at", "deadline"]
    places = list(stage.rounds.order_by("number").values(*columns))
    rounds = stage.rounds.order_by("-teams_left", "leg")
    moved = [Round(pk=each.pk, **place) for each, place in zip(rounds, places, strict=True)]
    stage.rounds.update(number=F("number") + places[-1]["number"])  # no two may share one
    Round.objects.bulk_update(moved, columns)


def winner(competition: Competition) -> int | None:
    stage = competition.stages.filter(kind=Stage.Kind.KNOCKOUT).exclude(slots=[]).first()
    slot = stage and Knockout(competition, stage).ties[bracket.FINAL].winner
    return slot if isinstance(slot, int) else None
