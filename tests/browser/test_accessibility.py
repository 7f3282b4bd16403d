import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.steps import NEXT_TAP, press, sign_in

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]

PAGES = (
    "/",
    "/play/",
    "/play/daily/",
    "/rules/",
    "/ratings/",
    "/federations/demo/",
    "/federations/demo/report/",
    "/federations/demo/all-time/",
    "/clubs/",
    "/clubs/canonniers-darcachon/",
    "/competitions/",
    "/competitions/demo/",
    "/competitions/demo/fixtures/",
    "/competitions/demo/fixtures/1/",
    "/competitions/demo/statistics/",
    "/competitions/demo-cup/",
    "/players/capitaine/",
    "/accounts/signup/",
    "/privacy/",
)
ON_TWO_LINES = """buttons => buttons.filter(button => {
    const text = document.createRange();
    text.selectNodeContents(button);
    return text.getClientRects().length > 1;
}).map(button => button.textContent)"""

A_LONG_SEASON = """
from itertools import permutations
from leagues.imports.services import imports
from leagues.spreadsheets.reading import read_file
from tests.support.leagues import competition_of
organiser = User.objects.get(username="organisateur")
league = competition_of(organiser, name="Long", venue="in_person", relegated=3)
clubs = [f"Saint-Barthélemy {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
rows = [f"{a},{b},{'9-3' if a < b else '3-9'}" for a, b in permutations(clubs, 2)]
imports.save(league, read_file("\\n".join(["home,away,score", *rows]).encode()), organiser)
"""
ONE_LONG_NAME = """
from tests.support.leagues import clubs, drawn, score, team
organiser = User.objects.get(username="organisateur")
league = drawn(organiser, *"ABCD", name="Narrow", venue="in_person", legs=2)
score(league, "A 12-0 B")
club = team(league, "A").club
scorer = club.members.create(name="Colette")
fixture = league.fixtures.get(status="finished")
side = "home" if fixture.home.club == club else "away"
fixture.result.goal_piles.create(side=side, scorer=scorer)
score(league, "A 1-0 C", "A 1-0 D", "A 1-0 C", "B 1-0 C")
club.name = "Amicale Laïque des Canonniers de Saint-Médard-en-Jalles"
clubs.update(club, organiser)
rival = team(league, "C").club
rival.name = "Wolverhampton Gunners"
clubs.update(rival, organiser)
print(f"/competitions/narrow/teams/{team(league, 'B').pk}/withdraw/")
"""
SPLIT_WORDS = """table => {
    const split = [], texts = document.createTreeWalker(table, NodeFilter.SHOW_TEXT);
    while (texts.nextNode())
        for (const word of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
            const range = document.createRange();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            // By line: a word before an ellipsis has two boxes, side by side.
            const lines = new Set([...range.getClientRects()].map(box => box.top));
            if (lines.size > 1) split.push(word[0]);
        }
    return split;
}"""


def faults(page):
    found = [
        (each["id"], node["html"][:120])
        for each in Axe().run(page).response["violations"]
        for node in each["nodes"]
    ]
    too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    broken = page.locator(".row--tight > .button").evaluate_all(ON_TWO_LINES)
    return found + broken + ["wider than the phone"] * too_wide


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_main_pages_pass_axe_on_a_phone(new_page, theme):
    page = new_page(phone=True, locale="fr-FR", color_scheme=theme)
    for path in PAGES:
        assert page.goto(path).ok
        assert faults(page) == [], path


def test_a_long_seasons_figures_fit_a_small_phone(new_page, site):
    site.python(A_LONG_SEASON)
    page = new_page(locale="fr-FR")
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("/competitions/long/")
    table = page.locator(".scroll", has_text="−228")
    assert table.evaluate("box => box.scrollWidth - box.clientWidth") == 0
    page.goto("/competitions/long/screen/")
    figure = page.locator("td", has_text="−228")
    assert figure.evaluate("box => box.scrollWidth - box.clientWidth") == 0


def test_a_long_club_name_splits_no_word_of_a_narrow_table(new_page, site):
    withdrawal = site.python(ONE_LONG_NAME)
    page = new_page(phone=True)
    sign_in(page, "organisateur")
    page.goto(withdrawal)
    page.get_by_label("Reason", exact=True).fill("No players")
    press(page, "See what this will change")
    assert page.locator("#preview table").evaluate(SPLIT_WORDS) == []
    page.goto("/competitions/narrow/scorers/")
    assert page.locator("table", has_text="Colette").evaluate(SPLIT_WORDS) == []
    page.goto("/competitions/narrow/fixtures/")
    # Where the browser has a dictionary it hyphenates, which is no fault.
    page.locator(".team > span").evaluate_all("all => all.forEach(e => e.style.hyphens = 'none')")
    row = page.locator("a.fixture", has_text="Wolverhampton").first
    assert row.evaluate(SPLIT_WORDS) == []
    page.goto(row.get_attribute("href"))
    assert page.locator("#score").evaluate(SPLIT_WORDS) == []


def test_the_cards_grow_on_a_tablet(new_page):
    page, widths = new_page(phone=True), []
    page.goto("/")
    press(page, "Play now")
    for width, height in ((390, 664), (820, 1180), (1024, 1366)):
        page.set_viewport_size({"width": width, "height": height})
        box = page.locator(".held").last.bounding_box()
        assert box["y"] + box["height"] <= height
        widths.append(box["width"])
    assert 1.5 * widths[0] < widths[1] < widths[2]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_table_its_report_and_its_replay_pass_axe(new_page, theme):
    page = new_page(phone=True, color_scheme=theme)
    page.goto("/")
    press(page, "Play now")
    page.locator(NEXT_TAP).first.wait_for()
    assert faults(page) == []
    press(page, "Resign")
    for link in ("Report and replay", "Watch the replay"):
        press(page, link)
        page.wait_for_load_state()
        assert faults(page) == [], link
