import pytest

from canonniers_site.accounts.models import User
from leagues.pages import demo


@pytest.fixture(autouse=True)
def _the_demos_accounts(db, settings):
    settings.DEMO = True
    for name in demo.LOGINS:
        User.objects.create_user(name, password=demo.PASSWORD)


def test_at_a_public_address_the_published_password_opens_nothing(client, settings):
    settings.IS_PUBLIC = True
    for name, password in demo.set_passwords().items():
        assert not client.login(username=name, password=demo.PASSWORD)
        assert client.login(username=name, password=password)
    assert client.post("/demo/play/").status_code == 404


def test_without_its_captain_the_demo_offers_no_fixture(client):
    assert "/demo/play/" in client.get("/").text
    User.objects.get(username=demo.CAPTAIN).delete()
    assert "/demo/play/" not in client.get("/").text
    assert client.post("/demo/play/").status_code == 404
