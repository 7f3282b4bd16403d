"""The order in which live fragments are drawn."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from canonniers_site.live.listeners import Fragment, Listener, Subscription
from canonniers_site.live.render_queue import RenderQueue


def drawings(tables):
    """Who is drawn, in order, when a player and an onlooker wait at each of so many tables."""
    drawn = []

    def render(key, viewers):
        drawn.append(viewers)
        return {viewer: f"{viewer} at {key}" for viewer in viewers}

    async def run():
        queue, listeners = RenderQueue(), {}
        for key in map(str, range(tables)):
            for viewer in ("onlooker", "player"):
                listener = listeners[f"{viewer} at {key}"] = Listener(Subscription(()))
                queue.ask(listener, Fragment(render, key, viewer, is_urgent=viewer == "player"))
        work = asyncio.create_task(queue.work())
        for expected, listener in listeners.items():
            await asyncio.wait_for(listener.wakeup.wait(), 30)
            assert f"data: {expected}\n".encode() in listener.take()
        work.cancel()

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
        thread.submit(asyncio.run, run()).result()
    return drawn


def test_with_no_backlog_a_table_is_read_once_for_everyone():
    assert drawings(2) == [{"player", "onlooker"}] * 2


def test_with_a_backlog_players_come_first_and_onlookers_are_not_starved():
    assert drawings(20)[:9] == [*[{"player"}] * 7, {"onlooker"}, {"player"}]
