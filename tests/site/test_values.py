"""Text and values as people give them."""

import io
from datetime import time

import pytest
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.test import Client
from PIL import Image

from canonniers_site import service_urls
from canonniers_site.accounts.models import User
from leagues.clubs.services import crests
from leagues.spreadsheets.cells import read_sheets
from leagues.spreadsheets.dates import read_time
from leagues.spreadsheets.writing import to_csv
from tests.support.leagues import competition_of

PASSWORD = "trois buts à un"


def sign_up(username, email):
    data = {"username": username, "email": email, "password1": PASSWORD}
    return Client().post("/accounts/signup/", data).status_code == 302


def signed_in_as(login):
    client = Client()
    client.post("/accounts/login/", {"login": login, "password": PASSWORD})
    return User.objects.get(pk=client.session["_auth_user_id"]).username


def test_a_username_is_one_in_any_case_on_any_database(db):
    assert [sign_up(name, f"{n}@example.org") for n, name in enumerate(["Élodie", "élodie"])] == [
        True,
        False,
    ]
    assert signed_in_as("ÉLODIE") == "Élodie"


def test_two_older_accounts_that_differ_only_in_case_can_both_sign_in(db):
    names = ["Élodie", "élodie"]
    for name in names:
        User.objects.create_user(name, password=PASSWORD)
    assert list(map(signed_in_as, names)) == names


@pytest.mark.parametrize("name", [".", ".."])
def test_a_username_that_would_break_its_links_is_refused(db, name):
    assert not sign_up(name, "a@example.org")


def test_a_search_ignores_accents(organiser, client):
    competition_of(organiser, name="Coupe d'Été")
    assert len(client.get("/competitions/?q=ete").context["page"]) == 1


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("8.30pm", time(20, 30)),
        ("8.30 p.m.", time(20, 30)),
        ("12am", time(0)),
        ("20:30 pm", time(20, 30)),
    ],
)
def test_a_time_is_read_as_it_is_meant(text, meant):
    assert read_time(text) == meant


@pytest.mark.parametrize("text", ["25pm", "15am", "8.75pm"])
def test_an_impossible_time_is_refused(text):
    with pytest.raises(ValidationError, match="is not a time"):
        read_time(text)


def test_a_guarded_name_reads_back_as_it_was():
    names = ["FC;=1+1;x", "=1", "'=1", "a, -b", "x;'+y"]
    assert read_sheets(to_csv([names, names]).encode())[0].rows[0] == names


def redrawn(image, format_, **options):
    file = io.BytesIO()
    image.save(file, format_, **options)
    file.seek(0)
    return Image.open(io.BytesIO(crests.redraw(file)))


# Turned a quarter, with a resolution that is text; and a block that is not EXIF at all.
MISTYPED = b"Exif\0\0MM\0*\0\0\0\x08\0\x02\x01\x12\0\x03\0\0\0\x01\0\x06\0\0"
MISTYPED += b"\x01\x1a\0\x02\0\0\0\x03ab\0\0\0\0\0\0"


@pytest.mark.parametrize(("exif", "size"), [(MISTYPED, (10, 20)), (b"Exif\0\0nonsense", (20, 10))])
@pytest.mark.parametrize("format_", ["JPEG", "PNG"])
def test_a_crest_with_odd_exif_is_kept_upright(exif, size, format_):
    assert redrawn(Image.new("RGB", (20, 10)), format_, exif=exif).size == size


def test_a_crest_of_16_bits_keeps_its_grey():
    assert redrawn(Image.new("I;16", (8, 8), 100 * 257), "PNG").getpixel((4, 4)) == (
        100,
        100,
        100,
        255,
    )


@pytest.mark.parametrize("password", ["hun/ter2", "hun#ter2", "hun?ter2", "12/hunter2", "hun[ter2"])
def test_a_bad_address_is_refused_without_its_password(password):
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL cannot be read") as refusal:
        service_urls.mail_settings(f"smtp+tls://user:{password}@mail.example.org:587")
    assert "hun" not in str(refusal.value)
    assert refusal.value.__context__ is None
