from datetime import date
from itertools import combinations
from random import Random

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from leagues.clubs.services import clubs
from leagues.competitions.services import draw, entries, seasons
from leagues.models import Club, Competition, Entry, Member, Registration, Suspension
from leagues.publishing.services import exports
from leagues.register.services import club_mergers, mergers, people, transfers
from leagues.standings import standings
from tests.support.federations import club, league_in, person, play, player, rosters, scorers
from tests.support.leagues import club_of, competition_of, drawn, score
from tests.support.pages import browser_of, confirm, preview


def tables():
    """As they are shown: every name, crest and figure, in order."""
    return [
        [(row.rank, row.team._replace(slug=""), row.tally) for row in standings.of(each).rows]
        for each in Competition.objects.exclude(status="entries")
    ]


def records():
    return [
        list(model.objects.order_by("pk").values()) for model in (Club, Entry, Member, Registration)
    ]


def random_federation(federation, rng):
    by, names = federation.officers.get(), list("ABCDEF")
    entries.type_in(competition_of(by, federation=federation), by, [(e, "") for e in names])
    players = {e: [player(n, e, by) for n in rng.sample(["Léa", "Max", "Zoé"], 2)] for e in names}
    for number in range(3):
        teams = rng.sample(names, rng.randint(2, 4))
        league = league_in(federation, *teams, name=f"D{number}", tiebreaks=["lots"])
        for one, other in list(combinations(teams, 2))[rng.randint(0, 1) :]:
            goals = rng.choices(players[one] + players[other], k=rng.randint(0, 4))
            ours = sum(each in players[one] for each in goals)
            play(league, f"{one} {ours}-{len(goals) - ours} {other}", *goals)


@pytest.mark.parametrize("seed", range(6))
def test_merges_and_their_undoing_change_no_table(federation, organiser, seed):
    random_federation(federation, rng := Random(seed))
    shown, stored = tables(), records()
    top_scorers = [exports.scorers(each) for each in Competition.objects.all()]
    for _merge in range(4):
        if rng.random() < 0.7:
            both = rng.sample(list(club_mergers.clubs_of(federation)), 2)
            club_mergers.merge(federation, *both, organiser)
        else:
            both = rng.sample(list(federation.people.exclude(registrations=None).order_by("pk")), 2)
            mergers.merge_people(*both, organiser)
        assert tables() == shown
    assert records() != stored
    for merger in federation.mergers.all():
        mergers.undo(merger, organiser)
        assert tables() == shown
    assert records() == stored
    assert [exports.scorers(each) for each in Competition.objects.all()] == top_scorers


@pytest.fixture
def doubled(federation, organiser):
    """The club was typed in again for the second season."""
    old, new = league_in(federation, "Morlak", "B"), league_in(federation, "Morlac", "B", name="D2")
    play(old, "Morlak 1-0 B", player("Odile", "Morlak", organiser))
    player("Odile", "Morlac", organiser)
    return old, new


def test_a_merge_is_previewed_and_logged_and_brings_honours_and_members(
    federation, doubled, organiser
):
    url, client = f"{federation.get_absolute_url()}mergers/new/", browser_of(organiser)
    asked, before = {"kept": club("Morlac").pk, "other": club("Morlak").pk}, records()
    assert "Odile is on both lists" in preview(client, url, asked).text
    assert records() == before
    confirm(client, url, asked)
    page = browser_of().get("/clubs/morlak/", follow=True)
    assert page.context["club"] == club("Morlac")
    assert [each.competition for each in page.context["honours"]] == [doubled[0]]
    assert (len(page.context["members"]), len(people.everyone(federation))) == (1, 1)
    assert "Morlak is merged into Morlac" in client.get(f"{federation.get_absolute_url()}log/").text
    cup = competition_of(organiser, name="Cup", federation=federation)
    entries.type_in(cup, organiser, [("Morlak", "")])
    assert cup.entries.get().name == "Morlac"
    with pytest.raises(ValidationError):
        clubs.restore(club("Morlak"), organiser)


def test_mergers_are_undone_latest_first(federation, doubled, organiser):
    club_mergers.merge(federation, club("Morlac"), club("Morlak"), organiser)
    club_mergers.merge(federation, club("B"), club("Morlac"), organiser)
    with pytest.raises(ValidationError, match="later merger"):
        mergers.undo(federation.mergers.last(), organiser)


def test_no_merge_takes_a_club_from_its_captain_or_enters_it_unasked(
    federation, doubled, organiser, captain, stranger
):
    league_in(federation, theirs := club_of(captain, "Dax"), "B", name="Cup")
    drawn(stranger, "Eu", "Foix")
    for kept, other, why in (
        (club("Morlac"), theirs, "has a captain"),
        (theirs, club("Morlac"), "has not agreed"),
        (club("Morlac"), club("Eu"), "of the federation"),
    ):
        with pytest.raises(ValidationError, match=why):
            club_mergers.merge(federation, kept, other, organiser)
    club_mergers.merge(federation, theirs, club("Morlak"), organiser)
    assert captain.notices.filter(code="clubs_merged").exists()


@pytest.fixture
def pyramid(federation, organiser):
    top = league_in(federation, "A", "B")
    below = league_in(federation, "C", "D", "E", name="D2 2027", division_above=top)
    play(top, "A 0-1 B", player("Odile", "B", organiser))
    play(below, "C 1-0 D", player("Marc", "C", organiser))
    score(below, "C 1-0 E", "D 1-0 E")
    return Competition.objects.get(pk=top.pk)


def test_two_clubs_join_and_take_the_higher_place_with_both_rosters(federation, pyramid, organiser):
    shown, client = tables(), browser_of(organiser)
    asked = {"one": club("C").pk, "other": club("B").pk, "name": "Entente"}
    confirm(client, f"{federation.get_absolute_url()}mergers/union/", asked)
    assert tables() == shown
    assert list(client.get(club("Entente").get_absolute_url()).context["findable"]) == [
        club("B"),
        club("C"),
    ]
    following = seasons.start_next(pyramid, organiser, date(2028, 3, 1))
    assert [[str(e) for e in each.entries.all()] for each in following.divisions()] == [
        ["A", "Entente"],
        ["D", "E"],
    ]
    assert rosters(following) == [("Marc", "Entente"), ("Odile", "Entente")]
    assert "Entente" in browser_of().get("/clubs/b/").text
    assert person(club("Entente").members.get(name="Odile")) == person(club("B").members.get())
    assert scorers(pyramid) == [("Odile", 1)]
    with pytest.raises(ValidationError, match="has an entry"):
        mergers.undo(federation.mergers.get(), organiser)
    assert club("Entente").archived_at is None


def test_a_union_that_has_not_played_is_undone_whole(federation, pyramid, organiser):
    before = records()
    club_mergers.join(federation, (club("B"), club("C")), organiser, "Entente", "")
    mergers.undo(federation.mergers.get(), organiser)
    assert records() == before


def test_after_a_union_a_transfer_leaves_both_lists_and_a_suspension_outlives_its_undoing(
    federation, pyramid, organiser
):
    club_mergers.join(federation, (club("B"), club("C")), organiser, "Entente", "")
    marc = club("C").members.get().registrations.get()
    transfers.record(marc, club("A"), timezone.localdate(), organiser)
    assert [str(each) for each in club("Entente").members.current()] == ["Odile"]
    Suspension.objects.create(
        registration=club("Entente").members.get(name="Odile").registrations.get(),
        starts_at=timezone.now(),
        matches=1,
    )
    mergers.undo(federation.mergers.get(), organiser)
    assert Suspension.objects.get().registration.member.club == club("B")


def test_undoing_a_merger_leaves_what_was_drawn_since_and_names_later_entries(
    clock, federation, organiser
):
    league = competition_of(organiser, federation=federation, venue="in_person")
    entries.type_in(league, organiser, [("X", ""), ("Y", "")])
    league_in(federation, "K", "Y", name="Cup")
    clock.run(hours=1)
    club_mergers.merge(federation, club("K"), club("X"), organiser)
    draw.publish(league, organiser, 1)
    score(league, "K 1-0 Y")
    league_in(federation, "K", "Y", name="Later")
    shown = tables()
    assert mergers.undo(federation.mergers.get(), organiser) == [
        "In Later, K was entered since, and stays as it is."
    ]
    assert tables() == shown
    assert league.entries.get(final_rank=1).club == club("X")
