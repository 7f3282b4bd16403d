import os
import re

import pytest
from django.core.exceptions import PermissionDenied

from canonniers_site.core import child_process
from games.models import Game
from games.services import breaks, clocks, expert
from games.services.visitors import Visitor
from tests.support.deals import stacked
from tests.support.tables import table_of

A_GOAL_IS_ON = stacked("passe passe coup_de_chance but", "passe tir_au_but but")


def test_without_redis_thinking_happens_in_another_process(settings):
    settings.REDIS_URL = ""
    assert child_process.compute(os.getpid) != os.getpid()


def test_the_clocks_task_leaves_the_experts_choice_to_the_thinking_task(clock, captain):
    game = table_of(
        "expert",
        captain,
        deck=stacked("passe", "passe tir_au_but but"),
        options={"free_discard": True},
    )
    clocks.advance(game.pk, 0)
    assert not game.moves.exists()
    for _ in range(2):
        expert.play(game.pk, 0)
    assert game.moves.filter(by="bot").count() == 1


def test_a_hint_reaches_only_the_player_who_practises(clock, client, captain):
    game = table_of(captain, "club", deck=A_GOAL_IS_ON)
    expert.ask_for_hint(game, Visitor(captain))
    expert.give_advice(game.advice.get().pk)
    assert "The expert" not in client.get(game.get_absolute_url()).text
    client.force_login(captain)
    page = client.get(game.get_absolute_url()).text
    assert "The expert would lay “Pass”" in page
    assert re.findall(r'held--suggested" name="action" value="(\w+)', page) == ["passe"]


def test_there_is_no_hint_in_a_fixture_or_against_a_person(clock, captain, rival):
    for game in (table_of(captain, "club", kind=Game.Kind.FIXTURE), table_of(captain, rival)):
        with pytest.raises(PermissionDenied):
            expert.ask_for_hint(game, Visitor(captain))


def test_the_replay_asks_the_expert_only_once_the_match_is_over(clock, client, captain, rival):
    game = table_of(captain, rival, deck=A_GOAL_IS_ON)
    url = f"/games/{game.key}/replay/advice/?move=0"
    assert client.post(url).status_code == 404
    client.force_login(captain)
    client.post(f"/games/{game.key}/move/", {"action": "passe", "version": 0})
    breaks.resign(game, Visitor(captain))
    assert "is thinking" in client.post(url, follow=True).text
    expert.give_advice(game.advice.get().pk)
    assert "would lay “Pass”" in client.post(url, follow=True).text
