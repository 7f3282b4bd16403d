import pytest
from playwright.sync_api import expect

from tests.browser.steps import press, sign_in
from tests.browser.test_accessibility import faults
from tests.leagues.imports.test_clubs_files import FILES

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]


def test_a_file_of_several_divisions_becomes_several_competitions(new_page):
    page = new_page(phone=True)
    sign_in(page, "organisateur")
    page.goto("/competitions/import/")
    page.get_by_label("Name of the competition").fill("Riverside")
    page.get_by_label("XLS or ODS file").set_input_files(FILES / "several-competitions.csv")
    press(page, "Check the file")
    page.get_by_label("Several, each as a competition of its own").check()
    assert faults(page) == []
    press(page, "Read it with these answers")
    page.get_by_role("checkbox", name="Friendly").uncheck()
    press(page, "Read it with these answers")
    expect(page.get_by_text("Not imported: Friendly")).to_be_visible()
    press(page, "Import everything")
    press(page, "Riverside – Division 2")
    expect(page.get_by_role("row", name="Badgers").first).to_contain_text("4")
