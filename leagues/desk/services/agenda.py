"""What awaits someone's answer or decision."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from leagues.clubs.services import applications, register, rosters
from leagues.common.permissions import answers_for_club, answers_for_team, manages, organises
from leagues.common.slugs import is_unguessable
from leagues.competitions.services import late_entries
from leagues.models import Application, Competition, Entry, Fixture, Protest, Side, Venue
from leagues.models.entries import RosterRequest
from leagues.stages import progress
from leagues.stages.formats import Format

MOST_OF_A_KIND = 20
ASK_AVAILABILITY = timedelta(days=7)


class YesOrNo(NamedTuple):
    """Two buttons, which post 1 or 0 in `field`."""

    url: str
    field: str
    yes: str
    no: str


class Link(NamedTuple):
    url: str
    label: str


class Item(NamedTuple):
    text: str
    about: Any
    url: str
    buttons: YesOrNo | None = None
    link: Link | None = None
    """A short cut to what is most often wanted."""


def _fixtures(text: str, *conditions: Q, at: str = "", **filters: object) -> Iterator[Item]:
    found = (
        Fixture.objects.filter(*conditions, **filters).for_display().select_related("competition")
    )
    return (Item(text, each, each.get_absolute_url() + at) for each in found[:MOST_OF_A_KIND])


def _in_one_tap(items: Iterable[Item], route: str, field: str, yes: str, no: str) -> Iterator[Item]:
    for item in items:
        url = reverse(route, args=[item.about.competition.slug, item.about.pk])
        yield item._replace(buttons=YesOrNo(url, field, yes, no))


def _teams_page(entry: Entry) -> str:
    return reverse("leagues:teams", args=[entry.competition.slug])


def for_user(user: User) -> list[Item]:
    return [
        *_for_captain(user, manages.all(user)),
        *_for_player(user),
        *_for_organiser(user),
    ]


def _for_captain(user: User, teams: QuerySet[Entry]) -> Iterator[Item]:
    for entry in teams.filter(status=Entry.Status.INVITED).select_related("competition"):
        yield Item(_("Answer an invitation"), entry.competition, _teams_page(entry))
    requests = Application.objects.filter(club__in=answers_for_club.all(user))
    for each in requests.select_related("club", "user")[:MOST_OF_A_KIND]:
        yield Item(_("Answer a request"), f"{each.user}, {each.club}", each.club.get_absolute_url())
    yield from _fixtures(
        _("Answer a challenge"),
        ~Q(messages__side__in=Side.values),
        home__in=answers_for_team.all(user),
        status=Fixture.Status.CHALLENGED,
    )
    for entry in user.asked_to_partner.select_related("competition")[:MOST_OF_A_KIND]:
        url = reverse("leagues:take_part", args=[entry.competition.slug])
        yield Item(_("Answer an invitation"), f"{entry}, {entry.competition}", url)
    for side in Side:
        ours = Q(**{f"{side}__in": teams})
        yield from _fixtures(
            _("Answer an offer of times"),
            Q(**{f"{side}__in": answers_for_team.all(user)}),
            at="#thread",
            messages__is_open=True,
            messages__side=side.other,
        )
        yield from _fixtures(
            _("Confirm or dispute a result"),
            ours,
            status=Fixture.Status.REPORTED,
            scoresheet__side=side.other,
        )
        unanswered = Protest.objects.open().filter(side=side.other, answer="")
        yield from _fixtures(_("Answer the protest"), ours, protests__in=unanswered)
    ours = Q(home__in=teams) | Q(away__in=teams)
    yield from _fixtures(
        _("Agree a new time"), ours, ~Q(messages__is_open=True), status="postponed"
    )
    yield from _fixtures(
        _("Enter the result"), ours, _awaiting_a_sheet(), starts_at__lt=timezone.now()
    )


def _awaiting_a_sheet() -> Q:
    has_no_sheet = Q(status=Fixture.Status.SCHEDULED)
    has_an_open_one = Q(status=Fixture.Status.PLAYING, scoresheet__isnull=False)
    return Q(venue=Venue.IN_PERSON) & (has_no_sheet | has_an_open_one)


def _for_player(user: User) -> Iterator[Item]:
    teams, now = user.roster_places.exclude(entry__club=None).values("entry"), timezone.now()
    answered = user.memberships.filter(attendances__available__isnull=False)
    unanswered = _fixtures(
        _("Say whether you can play"),
        Q(home__in=teams) | Q(away__in=teams),
        ~Q(pk__in=answered.values("attendances__fixture")),
        status=Fixture.Status.SCHEDULED,
        starts_at__range=(now, now + ASK_AVAILABILITY),
    )
    labels = _("I can play"), _("I cannot play")
    return _in_one_tap(unanswered, "leagues:availability", "available", *labels)


def _for_organiser(user: User) -> Iterator[Item]:
    protested = Q(pk__in=Protest.objects.open().values("fixture__competition"))
    unfinished = organises.all(user).filter(~Q(status=Competition.Status.FINISHED) | protested)
    for competition in unfinished[:MOST_OF_A_KIND]:
        items = decisions(competition)
        if len(items) == 1:
            yield items[0]
        elif items:
            desk = reverse("leagues:desk", args=[competition.slug])
            yield Item(_("Something needs the organiser"), competition, desk)


def _roster_request(asked: RosterRequest) -> Item:
    url = reverse("leagues:answer_roster_request", args=[asked.entry.competition.slug, asked.pk])
    buttons = YesOrNo(url, "approve", _("Accept"), _("Decline"))
    return Item(_("Approve a new player"), asked, _teams_page(asked.entry), buttons)


def _protests(competition: Competition) -> Iterator[Item]:
    lodged = Protest.objects.open().filter(fixture__competition=competition)
    related = "fixture__competition", "fixture__home", "fixture__away"
    for each in lodged.select_related(*related)[:MOST_OF_A_KIND]:
        url = reverse("leagues:rule_on_protest", args=[competition.slug, each.fixture_id, each.pk])
        text = _("A protest, with its answer") if each.answer else _("A protest, not answered yet")
        yield Item(text, each, each.get_absolute_url(), link=Link(url, _("Rule on the protest")))


def _doubles(competition: Competition) -> Iterator[Item]:
    """Only a federation can say that two of one name are two people."""
    if competition.federation and competition.status != Competition.Status.FINISHED:
        for places in register.on_two_rosters(competition)[:MOST_OF_A_KIND]:
            name, teams = places[0].member.name, ", ".join(str(each.entry) for each in places)
            url = reverse("leagues:people", args=[competition.federation.slug], query={"q": name})
            yield Item(_("One name is on two rosters"), f"{name} ({teams})", url)


def decisions(competition: Competition) -> list[Item]:
    """What a competition cannot settle by itself."""
    slug, now = competition.slug, timezone.now()
    requests = competition.entries.filter(status=Entry.Status.REQUESTED)
    claims = applications.claims_in(competition)
    asked = RosterRequest.objects.filter(entry__competition=competition)
    late = Q(round__deadline__lt=now) | Q(round__deadline=None, starts_at__lt=now)
    late &= ~Q(extended_to__gt=now)
    short_of_time = _fixtures(
        _("A captain asks for more time"),
        ~Q(more_time_asked_by=""),
        Q(status__in=Fixture.UNPLAYED) | Q(status=Fixture.Status.PLAYING, venue=Venue.OVER_DAYS),
        Q(round__deadline__isnull=False) | Q(extended_to__isnull=False),
        competition=competition,
    )
    labels = _("Give a week more"), _("Decline")
    items = [
        *_in_one_tap(short_of_time, "leagues:answer_more_time", "grant", *labels),
        *(Item(_("Approve an entry"), entry, _teams_page(entry)) for entry in requests),
        *map(_roster_request, asked.select_related("entry", "member")[:MOST_OF_A_KIND]),
        *(Item(_("Approve a captain"), each.club, each.club.get_absolute_url()) for each in claims),
        *(
            Item(_("Nobody on this roster can play online"), entry, _teams_page(entry))
            for entry in rosters.unmanned(competition).select_related("competition")
            if competition.status == Competition.Status.RUNNING
        ),
        *_protests(competition),
        *_doubles(competition),
        *_fixtures(_("Settle a dispute"), competition=competition, status=Fixture.Status.DISPUTED),
        *_fixtures(
            _("Confirm or dispute a result"),
            Q(scoresheet__side=Side.HOME, away__kind=Entry.Kind.TYPED)
            | Q(scoresheet__side=Side.AWAY, home__kind=Entry.Kind.TYPED),
            competition=competition,
            status=Fixture.Status.REPORTED,
        ),
        *_fixtures(_("Find a date"), competition=competition, status=Fixture.Status.POSTPONED),
        *(
            item._replace(
                link=Link(
                    reverse("leagues:set_result", args=[slug, item.about.pk]), _("Enter the result")
                )
            )
            for item in _fixtures(
                _("A result is overdue"), late, _awaiting_a_sheet(), competition=competition
            )
        ),
    ]
    invited = competition.entries.filter(status=Entry.Status.INVITED)
    is_running = competition.status == Competition.Status.RUNNING
    if is_running and invited and late_entries.vacancy(competition) is None:
        text = _("Invited, but not in the draw")
        items += [Item(text, entry, _teams_page(entry)) for entry in invited]
    if not (competition.listed or is_unguessable(slug)):
        text = _("Its address can be guessed: give it a new one")
        items.append(
            Item(text, competition, reverse("leagues:desk", args=[slug], fragment="address"))
        )
    if Format(competition).first.lacks_fixtures:
        text = _("Draw the rest of the season")
        items.append(Item(text, competition, reverse("leagues:draw_the_rest", args=[slug])))
        text = _("Or import the matches to come, with empty scores")
        items.append(Item(text, competition, reverse("leagues:import_into", args=[slug])))
        text = _("Or, if the season is complete, say how often its teams meet")
        items.append(Item(text, competition, reverse("leagues:settings", args=[slug, "format"])))
    if progress.open_ties(competition):
        url = reverse("leagues:decide_tie", args=[slug])
        items.append(Item(_("Break a tie that decides a place"), competition, url))
    for stage in Format(competition).stages:
        for fixture in stage.undecided():
            text = _("Both sides were absent: award, replay or cancel the match")
            items.append(Item(text, fixture, fixture.get_absolute_url()))
    if (
        not competition.is_drawn
        and Format(competition).first.has_calendar
        and (
            competition.has_passed(competition.entry_deadline)
            or competition.first_kick_off < now + timedelta(days=2)
        )
    ):
        items.append(
            Item(_("Draw the fixtures"), competition, reverse("leagues:draw", args=[slug]))
        )
    return items
