"""What a view lets a browser listen to, and the state of one open stream."""

import asyncio
from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple

Render = Callable[[str, set[Any]], Mapping[Any, str]]
"""Given a key and some viewers, the fragment that each viewer is to see."""


class Fragment(NamedTuple):
    """How to draw one viewer's fragment. Those with the same subject are drawn together."""

    render: Render
    key: str
    viewer: Hashable
    is_urgent: bool

    @property
    def subject(self) -> tuple[Render, str]:
        return self.render, self.key


class Subscription(NamedTuple):
    channels: tuple[str, ...]
    fragment: Fragment | None = None
    """Without one, the page is told of each change and asks for its own fragment."""
    is_compressed: bool = False


def event(name: str, data: str = "") -> bytes:
    # A line break would end the event, and means no more than a space in HTML.
    return b"event: %s\ndata: %s\n\n" % (
        name.encode(),
        data.encode().replace(b"\n", b" ").replace(b"\r", b" "),
    )


CHANGED = event("changed")


class Listener:
    """Keeps only the latest event, so a slow client takes no more memory than a quick one."""

    __slots__ = ("closed", "event", "subscription", "wakeup")

    def __init__(self, subscription: Subscription) -> None:
        self.subscription = subscription
        self.event = b""
        self.closed = False
        self.wakeup = asyncio.Event()

    def tell(self, event: bytes) -> None:
        self.event = event
        self.wakeup.set()

    def take(self) -> bytes:
        self.wakeup.clear()
        taken, self.event = self.event, b""
        return taken

    def close(self) -> None:
        self.closed = True
        self.wakeup.set()
