import io

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from canonniers_site.jobs.kinds import kinds
from canonniers_site.jobs.models import Job
from canonniers_site.jobs.running import run
from leagues.clubs.services import clubs
from leagues.clubs.services.owners import Owner
from leagues.competitions.services import entries
from leagues.imports.services import import_checks, imports
from leagues.models import Club, Competition, Fixture, Upload
from leagues.rules.lookalikes import lookalikes
from tests.support.jobs import work_through
from tests.support.leagues import club_of, competition_of, drawn, points, score

SEASON = "Domicile\tScore\tExtérieur\nAS Cluny\t2-0\tMâcon\nTournus\t1-3\tCluny\n"


@pytest.fixture
def send(client, clock, organiser):
    client.force_login(organiser)

    def send(text, slug=""):
        url = f"/competitions/{slug}/import/" if slug else "/competitions/import/"
        return client.post(url, {"name": "Ligue", "pasted": text, "listed": "on"}, follow=True)

    return send


def press(client, button, **answers):
    upload = Upload.objects.latest("pk")
    page = client.post(upload.get_absolute_url(), answers | {"press": button}, follow=True)
    if button == "save":
        assert "<progress" in page.text
        for _ in range(2):  # the task may be delivered twice
            run(kinds()["import"], [upload.pk])
        page = client.get(upload.get_absolute_url(), follow=True)
    return page.text


def test_nothing_is_saved_until_the_preview_is_accepted(send, client, organiser):
    assert "New matches: 2" in send(SEASON).text
    assert not Competition.objects.exists()
    assert "The file is imported" in press(client, "save")
    assert (Fixture.objects.count(), {club.keeper for club in Club.objects.all()}) == (
        2,
        {organiser},
    )


def test_near_identical_names_are_merged_on_request_and_remembered(send, client):
    assert "The same as AS Cluny" in send(SEASON).text
    press(client, "save", club_0="AS Cluny")
    assert points(Competition.objects.get())[0] == ("AS Cluny", 6)
    assert "New matches: 0. Changed: 0. Already there: 2" in send(SEASON, "ligue").text


def test_a_name_without_its_town_is_the_organisers_one_club_of_that_name(send, client, organiser):
    macon = clubs.kept_club(Owner(organiser), "Macon", "Saône")
    namesakes = [clubs.kept_club(Owner(organiser), "Tournus", town) for town in ("Nord", "Sud")]
    send(SEASON)
    press(client, "save")
    assert Club.objects.get(name_key=macon.name_key).entries.exists()
    assert not any(club.entries.exists() for club in namesakes)


def test_a_file_asks_before_it_doubles_a_club_with_a_captain(send, client, organiser, captain):
    tournus, warning = club_of(captain, "Tournus"), "already has this name: Tournus"
    assert warning not in send(SEASON).text  # a stranger's club may well be another one
    entries.enter(competition_of(organiser, name="Open"), tournus, captain)
    page = send(SEASON).text
    assert (warning in page, "Import everything" in page) == (True, False)
    assert warning not in send(SEASON, "open").text
    press(client, "save")
    assert Club.objects.get(name="Tournus").entries.get().competition.fixtures.count() == 2


def test_clubs_that_play_each_other_and_second_teams_are_no_lookalikes():
    others = ["Manchester City", "Manchester Utd", "Manchester United 2"]
    assert lookalikes("Manchester United", others, {"manchestercity"}) == ["Manchester Utd"]


def test_a_workbook_of_two_divisions_is_imported_one_sheet_at_a_time(send, client):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, match in {"D1": ["A", "1-0", "B"], "D2": ["C", "2-0", "D"]}.items():
        sheet = book.create_sheet(name)
        sheet.append(["Home", "Score", "Away"])
        sheet.append(match)
    book.save(file)
    answers = {"name": "Ligue", "file": SimpleUploadedFile("two.xlsx", file.getvalue())}
    assert "several divisions" in client.post("/competitions/import/", answers, follow=True).text
    assert "Tick at least one" in press(client, "sheets")
    url = Upload.objects.get().get_absolute_url()
    page = client.post(url, {"press": "save", "sheets": [1]}, follow=True).text
    assert ("is read again" in page, "several divisions" in page) == (True, False)
    assert "/draw/the-rest/" in press(client, "save", sheets=[1])
    assert points(Competition.objects.get()) == [("C", 3), ("D", 0)]


def test_a_corrected_file_shows_what_changes(send, client):
    send(SEASON)
    press(client, "save")
    assert "2–0 → 2–2" in send(SEASON.replace("2-0", "2-2"), "ligue").text


def test_a_file_with_no_header_is_read_with_the_organisers_columns(send, client):
    assert "Which column has the home teams?" in send("B;A;1;4\nC;A;0;0\n").text
    columns = {"header": 0, "column_0": "away", "column_1": "home", "column_2": "away_goals"}
    assert "not for the other" in press(client, "layout", **columns)
    press(client, "layout", **columns, column_3="home_goals")
    press(client, "save")
    assert points(Competition.objects.get())[0] == ("A", 4)


def test_clubs_and_rosters_come_from_a_file(client, clock, organiser):
    client.force_login(organiser)
    text = "Équipe;Ville;Joueur\nAS Cluny;Cluny;Numéro 9\nas cluny;;Numéro 10\nMâcon;;\n"
    file = SimpleUploadedFile("effectifs.csv", text.encode("cp1252"))
    client.post("/competitions/import/", {"name": "Ligue", "file": file})
    press(client, "save")
    rosters = {
        str(each): list(map(str, each.roster.all()))
        for each in Competition.objects.get().entries.all()
    }
    assert rosters == {"AS Cluny": ["Numéro 9", "Numéro 10"], "Mâcon": []}


def test_a_refusal_while_saving_leaves_everything_as_it_was(send, client, organiser):
    league = drawn(organiser, "A", "B")
    fixture = league.fixtures.get()
    send(f"Home,Score,Away\n{fixture.home},1-0,{fixture.away}\nA,1-0,Z\n", league.slug)
    assert "Z is not in the draw" in press(client, "save")
    assert points(league) == [("A", 0), ("B", 0)]


def test_an_upload_is_its_senders_alone(send, client, stranger):
    send(SEASON)
    client.force_login(stranger)
    assert client.get(Upload.objects.get().get_absolute_url()).status_code == 404


def test_an_oversized_request_is_refused_unread(client, db):
    answer = client.post("/competitions/import/", CONTENT_LENGTH=str(10**10))
    assert (answer.status_code, "up to 20 MB" in answer.text) == (413, True)


def test_nothing_is_imported_while_a_question_is_open(send, client):
    rows = "03/04/2027;Albi;Cholet;;Albi absent ?\n10/04/2027;Cholet;Albi;4-1;un but annulé"
    page = send(f"Date;Domicile;Extérieur;Score;Remarques\n{rows}").text
    assert ("Is the day or the month first" in page, "Import everything" in page) == (True, False)
    client.post(Upload.objects.get().get_absolute_url(), {"press": "save"})
    assert Upload.objects.get().status == "checking"

    page = press(client, "answers", **{"dates:": "month-first", "row:2": "home-forfeit"})
    assert "Row 2: Albi – Cholet. Albi forfeited" in page
    press(client, "save")
    assert points(Competition.objects.get()) == [("Cholet", 6), ("Albi", 0)]
    assert [each.starts_at.month for each in Fixture.objects.all()] == [3, 10]


def test_the_preview_lists_every_forfeit_cancellation_and_postponement(send):
    played = "".join(f"A{each};B{each};1-0\n" for each in range(10))
    page = send(f"Home;Away;Score\n{played}C;D;3-F\nE;F;annulé\nG;H;reporté").text
    for row in ("12: C – D. D forfeited", "13: E – F. Cancelled", "14: G – H. Postponed"):
        assert f"Row {row}" in page


def test_an_import_that_was_killed_is_resumed_by_the_next_sweep_and_makes_one_league(send, client):
    send(SEASON)
    upload = Upload.objects.get()
    client.post(upload.get_absolute_url(), {"press": "save"})
    assert "<progress" in send(SEASON).text
    Job.objects.create(name="import", arguments=upload.pk, state="running", due_at=timezone.now())
    work_through("import")
    assert "The file is imported" in send(SEASON).text
    assert (Upload.objects.count(), Competition.objects.count()) == (1, 1)


def test_an_import_under_way_is_not_begun_twice(send, client, monkeypatch):
    def save_and_be_delivered_again(*arguments):
        run(kinds()["import"], [upload.pk])
        assert Job.objects.get().attempts == 1
        return save(*arguments)

    send(SEASON)
    upload, save = Upload.objects.get(), imports.save
    monkeypatch.setattr(imports, "save", save_and_be_delivered_again)
    assert "The file is imported" in press(client, "save")


def test_a_file_that_keeps_killing_its_worker_is_given_up(send, client):
    send(SEASON)
    Upload.objects.update(status="saving")
    killed = {"state": "running", "attempts": 3, "due_at": timezone.now()}
    Job.objects.create(name="import", arguments=Upload.objects.get().pk, **killed)
    work_through("import")
    assert "The import failed" in client.get(Upload.objects.get().get_absolute_url()).text


def test_the_preview_refuses_a_club_that_the_draw_lacks_until_it_is_merged(send, client, organiser):
    league = drawn(organiser, "Albi", "Dax")
    fixture = league.fixtures.get()
    page = send(f"Home,Score,Away\n{fixture.home},1-0,Racing", league.slug).text
    assert ("Racing is not in the draw" in page, "Import everything" in page) == (True, False)
    assert f"The same as {fixture.away}" in page
    assert "Changed: 1" in press(client, "merges", club_0=str(fixture.away))


def test_the_preview_refuses_what_the_save_would(send, organiser, captain, monkeypatch):
    league = drawn(organiser, club_of(captain, "Albi"), "Dax")
    fixture = league.fixtures.get()
    twice = f"Round,Home,Away\n1,{fixture.home},{fixture.away}\n2,{fixture.home},{fixture.away}"
    many = "Home,Away\n" + "".join(f"Club {n},Team {n}\n" for n in range(513))
    assert import_checks.MOST_IMPORTED_TEAMS == 1024
    monkeypatch.setattr(clubs, "MOST_KEPT", 4)
    for text, slug, cause in [
        (twice, league.slug, "Row 3 is not one of the drawn fixtures"),
        ("Club,Player\nAlbi,Intruder", league.slug, "only its captain can add one"),
        (many, "", "more than the limit of 1024 clubs"),
        (SEASON, "", "at most 4 clubs of their own"),
    ]:
        page = send(text, slug).text
        assert (cause in page, "Import everything" in page) == (True, False)


def rename(old, new, organiser):
    club = Club.objects.get(name=old)
    club.name = new
    clubs.update(club, organiser)


def test_a_renamed_club_is_still_itself_at_the_next_import(send, client, organiser):
    send(SEASON)
    press(client, "save")
    rename("Mâcon", "Étoile de Mâcon", organiser)
    rename("Étoile de Mâcon", "Canonniers", organiser)
    assert "New matches: 0. Changed: 0. Already there: 2" in send(SEASON, "ligue").text
    page = send(SEASON.replace("2-0", "0-0")).text
    assert "“Mâcon” is read as Canonniers" in page
    press(client, "save")
    assert (Club.objects.count(), Club.objects.get(name="Canonniers").entries.count()) == (4, 2)


def test_a_name_that_another_club_has_taken_is_that_clubs(send, client, organiser):
    send(SEASON)
    press(client, "save")
    rename("Mâcon", "Canonniers", organiser)
    rename("Tournus", "Mâcon", organiser)
    send("Home,Score,Away\nMâcon,9-0,AS Cluny", "ligue")
    press(client, "save")
    assert Fixture.objects.get(result__home_goals=9).home.name == "Mâcon"


def test_a_typed_answer_is_checked_and_stays_text(send, client):
    send("Opponent,Venue,For,Against\nDax,Home,2,1")
    assert "Write a name of up to 80" in press(client, "answers", **{"club:": "x" * 81})
    assert "cannot play itself" in press(client, "answers", **{"club:": "Dax"})
    page = press(client, "answers", **{"club:": "<b>Albi</b>"})
    assert ("&lt;b&gt;Albi" in page, "<b>Albi" in page, "New matches: 1" in page) == (
        True,
        False,
        True,
    )


def test_the_preview_refuses_a_correction_that_a_later_round_forbids(send, organiser):
    cup = drawn(organiser, *"ABCD", format="cup", venue="in_person")
    semis = list(cup.fixtures.all())
    score(cup, *(f"{each.home} 1-0 {each.away}" for each in semis))
    score(cup, f"{semis[0].home} 1-0 {semis[1].home}")
    page = send(f"Round,Home,Away,Score\n1,{semis[0].home},{semis[0].away},0-1", cup.slug).text
    assert ("Nothing has been saved" in page, "Import everything" in page) == (True, False)
