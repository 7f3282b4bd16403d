"""Every route of ours has a stated rule, and is walked by everyone, and with absurd queries."""

import re
from copy import copy
from datetime import timedelta

import pytest
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.test import Client
from django.urls import reverse

from canonniers_site.notifications import unsubscribing
from games.engine.cards import Team
from games.engine.events import Stoppage
from games.services import breaks
from leagues.clubs.services import applications, crests
from leagues.competitions.services import competitions
from leagues.federations.services import federations
from leagues.fixtures.services import negotiation, protests
from leagues.imports.services import uploads
from leagues.models import Adjustment, Federation, Member, Room, Side
from leagues.moderation import admin, reports
from leagues.moderation.models import Report
from leagues.planning.services import plans
from leagues.register.services import admission
from tests.support.leagues import club_of, competition_of, drawn, score
from tests.support.routes import routes
from tests.support.tables import table_of

EVERYONE = {"visitor", "stranger", "mate", "captain", "rival", "organiser", "staff"}
SIGNED_IN = EVERYONE - {"visitor"}
ADDING_AND_DELETING = [
    f"{model._meta.app_label}_{model._meta.model_name}_{page}@admin"
    for model in admin.site._registry
    for page in ("add", "delete")
]

# The mate plays for the captain's club, against the rival's. The stranger organises something else.
RULES = [
    (
        EVERYONE,
        "home healthz set_language play practise invite@games guided_match rules print_and_play "
        "table@games stream qr_code sit report replay record ask_the_expert clubs@leagues "
        "club@leagues crest club_calendar join_club competitions@leagues competition@leagues "
        "bracket statistics big_screen log history calendar whole_calendar share embed export "
        "competition_stream fixtures@leagues scorers teams fixture fixture_stream match_sheet "
        "own_club_calendar player_calendar leaderboard player demo_play robots privacy flag "
        "manifest service_worker offline unsubscribe presence next_match preview club_preview "
        "fixture_preview competition_preview who_can_play federation federation_news news "
        "sign_in_with_a_code next_player on_one_device take_part player_stream poster "
        "competition_qr_code print_pairings print_slips season_report season_diplomas diplomas "
        "federation_all_time export_log person review try_again still_waiting play_someone "
        "open_tables open_tables_stream daily start_daily",
    ),
    (
        SIGNED_IN,
        "account delete_account download_data notices preferences register_club "
        "create_competition import apply renew_feed call_to_the_table account_confirm_email "
        "account_email push keep_matches create_federation full_account challenge_player block",
    ),
    (
        {"captain", "rival"},
        "move choose_sides come_back auto_discard pace say pause resume resign play_on stand "
        "rematch keep_card offer offer_days ask_for_more_time dispute_sheet call_off protest",
    ),
    ({"staff"}, "status"),
    (SIGNED_IN, "logout@admin"),
    # Nobody has such a seat here, and the admin neither adds nor deletes.
    (set(), "hint place_bot decline play_for take_device " + " ".join(ADDING_AND_DELETING)),
    # These take a ladder or a player's entry, and are in tests/leagues/hall and challenges.
    (set(), "ladder_history challenge answer_partner rename_player enter_members"),
    (
        {"captain"},
        "edit_club change_crest retire_club restore_club renew_invitation add_member "
        "set_captain answer_application enter line_up remind_players club_home team_dates "
        "club_codes",
    ),
    ({"captain", "mate"}, "remove_member"),
    ({"rival"}, "accept_offer challenge_club answer_protest"),
    ({"captain", "mate", "rival"}, "check_in availability play_together"),
    ({"captain", "mate", "rival", "organiser"}, "post_message"),
    (
        {"captain", "rival", "organiser"},
        "open_sheet note_goal strike_goal tear_up submit_sheet confirm_sheet report_score",
    ),
    ({"captain", "organiser"}, "remove_entry roster share_out say_here sit_out"),
    (set(), "leave_competition"),
    (
        {"organiser"},
        "desk settings cards seeds draw draw_the_rest take_back_draw delete_competition adjust "
        "cancel_adjustment add_co_organiser remove_co_organiser next_season decide_tie "
        "import_into upload find_clubs invite@leagues type_in add_robot_clubs accept_entry "
        "withdraw shift_round start_round move_fixture start_fixture postpone adjourn "
        "set_result round_results order_replay cancel_fixture renew_address publish_reason "
        "reinstate reopen_tie reopen answer_more_time pin start_plan ask_for_dates plan "
        "publish_plan enter_all_of answer_roster_request take_out write_news delete_news "
        "closed_periods delete_period edit_federation bring_in add_officer remove_officer "
        "federation_write_news federation_delete_news federation_closed_periods "
        "federation_delete_period hall start_or_pair start_the_clock check_everyone_in enter_score "
        "set_ended type_in_players invite_player competition_codes hand_over link_season "
        "unlink_season past_winners rule_on_protest federation_log export_federation_log people "
        "export_people set_licence tell_apart merge_people transfer take_back_transfer suspend "
        "lift_suspension mergers merge_clubs join_clubs undo_merger",
    ),
]
ALLOWED = {name: who for who, names in RULES for name in names.split()}
ANSWERS = {
    "version": 0,
    "action": "passe",
    "colour": "vert",
    "phrase": "hello",
    "number": 1,
    "choice": 0,
}
ANSWERS |= {"club": "a", "text": "Hello", "side": "home", "seen": 0, "table": 1}
ANSWERS |= {"card": "but", "off": "true"}
QUESTIONS = {
    "autocomplete": {"app_label": "leagues", "model_name": "competition", "field_name": "organiser"}
}
FEEDS = {"player_calendar", "own_club_calendar"}
AFTER_THE_WHISTLE = {"report", "replay", "record", "ask_the_expert", "review", "try_again"}
IN_A_QUERY = ["q", "page", "round", "after", "move", "view", "next", "lang", "separator"]
ABSURD = ["9" * 400, "-1", "²"]


def rule_for(namespace, name):
    by_namespace = {"api": EVERYONE, "admin": {"staff"}}
    return ALLOWED.get(f"{name}@{namespace}", by_namespace.get(namespace, ALLOWED.get(name)))


def named_routes():
    """Those with no name are the admin's redirects, which it guards like its pages."""
    return [each for each in routes() if each[1] or each[0] != "admin"]


@pytest.fixture
def world(clock, organiser, captain, mate, rival, stranger, django_user_model, settings):
    settings.DEMO = True
    django_user_model.objects.create(username="capitaine")
    club = club_of(captain, "A", mate)
    crests.store(club, b"a picture")
    league = drawn(organiser, club, club_of(rival, "B"), legs=2)
    competition_of(stranger, name="Elsewhere")
    federation = federations.found(Federation(name=league.name), organiser)
    admission.bring_in(league, federation, organiser)
    score(league, "A 1-0 B")
    played = league.fixtures.get(status="finished")
    ours = Side.HOME if played.home.club == club else Side.AWAY
    protest = protests.lodge(played, captain, ours, "Unfair")
    fixture, entry = league.fixtures.pending().get(), league.entries.get(club=club)
    negotiation.offer(fixture, captain, [fixture.starts_at + timedelta(hours=1)])
    helper = django_user_model.objects.create(username="helper")
    applications.apply(club, helper)
    competitions.add_co_organiser(league, organiser, helper)
    adjustment = Adjustment.objects.create(entry=entry, points=1)
    django_user_model.objects.create(username="staff", is_staff=True)
    reports.file("club", reports.find("club", club.slug, None), "Rude", None)
    game, finished = table_of(captain, rival), table_of(captain, rival)
    breaks.give_up(finished, Stoppage.RESIGNED, Team.BLANC)
    values = {
        "key": game.key,
        "subject": "match",
        "app_label": "leagues",
        "content_type_id": ContentType.objects.get_for_model(club).pk,
        "object_id": 987654321,
        "token": club.invitation,
        "number": 1,
        "club_slug": club.slug,
        "group": "calendar",
        "what": "standings",
        "extension": "xlsx",
        "username": "mate",
        "side": Side.HOME if fixture.home == entry else Side.AWAY,
        "protest": protest.pk,
        "message": fixture.messages.get().pk,
    }
    ids = {
        "/members/": club.members.get(user=mate).pk,
        "/requests/": club.applications.get().pk,
        "/protests/": played.pk,
        "/people/": federation.registrations.get(member__user=mate).person_id,
        "/mergers/": 1,
        "/fixtures/": fixture.pk,
        "/hall/score/": fixture.pk,
        "/name/": entry.pk,
        "/member/": Member.objects.create(name="Odile").pk,
        "/teams/": entry.pk,
        "/log/": league.log.first().pk,
        "/ties/": 1,
        "/adjustments/": adjustment.pk,
        "/organisers/": helper.pk,
        "/imports/": uploads.receive(organiser, b"home,away\nA,B", league).pk,
        "/plans/": plans.start([league], organiser).pk,
        "/officers/": organiser.pk,
        "/news/": 1,
        "/closed/": 1,
        "/roster-requests/": 1,
        "/federation/": federation.pk,
        "/announcement/": federation.news.create(title="News").pk,
        "/room/": Room.objects.create(name="Parc").pk,
        "/user/": mate.pk,
        "/game/": game.pk,
        "/competition/": league.pk,
        "/report/": Report.objects.get().pk,
        "/admin/": club.pk,
    }

    way_out = unsubscribing.url_for(mate, "times").split("/")[-2]

    def url(namespace, name, parameters):
        known = values | {"slug": "SLUG", "pk": 987654321}
        known |= {"key": captain.feed_key} if name in FEEDS else {}
        known |= {"token": way_out} if name == "unsubscribe" else {}
        known |= {"key": finished.key} if name in AFTER_THE_WHISTLE else {}
        path = reverse(
            f"{namespace}:{name}".lstrip(":"), kwargs={each: known[each] for each in parameters}
        )
        pk = next((pk for part, pk in ids.items() if part in path), "")
        return path.replace("987654321", str(pk)).replace(
            "SLUG", "a" if "/clubs/" in path else league.slug
        )

    return url


@pytest.fixture
def browsers(world, django_user_model):
    clients = {who: Client() for who in EVERYONE}
    for who in SIGNED_IN:
        clients[who].force_login(django_user_model.objects.get(username=who))
    return clients


def ask(client, method, url, data):
    """Whatever it changes is undone, so that everyone meets the same site."""
    with transaction.atomic():
        cookies = copy(client.cookies)
        answer = getattr(client, method)(url, data)
        transaction.set_rollback(True)
        client.cookies = cookies
    return answer


def lets_in(answer):
    turned_away = answer.get("Location", "").startswith(("/accounts/login/", "/admin/login/"))
    return answer.status_code < 400 and not turned_away


def test_each_route_keeps_to_its_rule(world, browsers):
    wrong = []
    for namespace, name, parameters in named_routes():
        allowed = rule_for(namespace, name)
        assert allowed is not None, f"{namespace}:{name} has no stated rule"
        url = world(namespace, name, parameters)
        for who in EVERYONE if allowed != EVERYONE else ["visitor"]:
            answer = ask(browsers[who], "get", url, QUESTIONS.get(name, {}))
            if answer.status_code == 405 or (who not in allowed and not lets_in(answer)):
                sent = ANSWERS | ({"side": ""} if name == "post_message" else {})
                answer = ask(browsers[who], "post", url, sent)
            if lets_in(answer) != (who in allowed):
                wrong.append((name, who, answer.status_code))
    assert not wrong, wrong


@pytest.mark.thorough
def test_an_absurd_query_is_ignored_or_refused(world, browsers):
    for namespace, name, parameters in named_routes():
        client = browsers[min((rule_for(namespace, name) or EVERYONE) - {"visitor"})]
        url = world(namespace, name, parameters)
        usual = ask(client, "get", url, {}).status_code
        assert usual < 500
        assert ask(client, "get", url, {"q": "\0"}).status_code == 400
        for value in ABSURD if namespace != "admin" else ():
            status = ask(client, "get", url, dict.fromkeys(IN_A_QUERY, value)).status_code
            assert status == usual, (name, value)


@pytest.mark.thorough
def test_absurd_answers_crash_no_route_even_where_no_page_links_to_it(world, browsers):
    for namespace, name, parameters in named_routes():
        client = browsers[min((rule_for(namespace, name) or EVERYONE) - {"visitor"})]
        url = world(namespace, name, parameters)
        page = ask(client, "get", url, {}).content.decode(errors="replace")
        fields = {*re.findall(r'<(?:input|select|textarea)[^>]* name="(\w+)"', page), *ANSWERS}
        for value in ["\0", *ABSURD]:
            assert ask(client, "post", url, dict.fromkeys(fields, value)).status_code < 500
