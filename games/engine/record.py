"""The match record: one JSON object that holds a whole match."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from games.engine.actions import CARD_LAID_BY, Action
from games.engine.cards import HAND_SIZE, TABLE_SIZES, Card, Team
from games.engine.events import Stoppage
from games.engine.house_rules import STANDARD_RULES, HouseRules
from games.engine.match import Match
from games.engine.refusals import IllegalActionError

FORMAT = 1


class MalformedRecordError(Exception):
    """The data describes no match at all."""


class IllegalRecordError(IllegalActionError):
    """The record is well formed, but its action at index `at` breaks the rules."""

    def __init__(self, error: IllegalActionError, at: int) -> None:
        super().__init__(error.action, error.refusal)
        self.at = at


class Ending(NamedTuple):
    reason: Stoppage
    loser: Team


@dataclass(frozen=True)
class Record:
    seats: int
    dealer: int
    deck: tuple[Card, ...]
    actions: tuple[Action, ...] = ()
    rules: HouseRules = STANDARD_RULES
    ended: Ending | None = None

    @classmethod
    def from_json(cls, data: object) -> "Record":
        if not isinstance(data, dict):
            raise MalformedRecordError("A record must be a JSON object.")
        _whole_number(data, "format", (FORMAT,))
        seats = _whole_number(data, "seats", TABLE_SIZES)
        return cls(
            seats=seats,
            dealer=_whole_number(data, "dealer", tuple(range(seats))),
            deck=_deck(data, seats),
            actions=_strings(data, "actions"),
            rules=_rules(data.get("options")),
            ended=_ending(data.get("ended")),
        )

    def to_json(self) -> dict[str, Any]:
        data = {
            "format": FORMAT,
            "seats": self.seats,
            "dealer": self.dealer,
            "options": self.rules._asdict(),
            "deck": list(self.deck),
            "actions": list(self.actions),
        }
        if self.ended:
            data["ended"] = {"reason": self.ended.reason, "team": self.ended.loser}
        return data

    def replay(self) -> Match:
        match = Match(self.deck, self.seats, self.dealer, self.rules)
        for index, action in enumerate(self.actions):
            try:
                match.play(action)
            except IllegalActionError as error:
                raise IllegalRecordError(error, index) from None
        if self.ended:
            match.stop()
        return match


def _whole_number(data: dict[str, Any], key: str, allowed: tuple[int, ...]) -> int:
    value = data.get(key)
    if type(value) is not int or value not in allowed:
        choices = " or ".join(map(str, allowed))
        found = f"not {value!r:.40}" if key in data else "but is missing"
        raise MalformedRecordError(f'"{key}" must be {choices}, {found}.')
    return value


def _strings(data: dict[str, Any], key: str) -> tuple[str, ...]:
    value = data.get(key)
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise MalformedRecordError(f'"{key}" must be a list of strings.')
    return tuple(value)


def _deck(data: dict[str, Any], seats: int) -> tuple[Card, ...]:
    try:
        deck = tuple(CARD_LAID_BY[card] for card in _strings(data, "deck"))
    except KeyError as error:
        raise MalformedRecordError(f"The deck holds an unknown card, {error!s:.40}.") from None
    if len(deck) < HAND_SIZE * seats:
        raise MalformedRecordError(
            f"{seats} seats need at least {HAND_SIZE * seats} cards, but the deck has {len(deck)}."
        )
    return deck


def _rules(options: object) -> HouseRules:
    if options is None:
        return STANDARD_RULES
    if not isinstance(options, dict):
        raise MalformedRecordError('"options" must be a JSON object.')
    for name, value in options.items():
        if name not in HouseRules._fields:
            raise MalformedRecordError(f"There is no option {name!r:.40}.")
        if not isinstance(value, bool):
            raise MalformedRecordError(f'The option "{name}" must be true or false.')
    return HouseRules(**options)


def _ending(ended: Any) -> Ending | None:
    if ended is None:
        return None
    try:
        return Ending(Stoppage(ended["reason"]), Team(ended["team"]))
    except (KeyError, TypeError, ValueError):
        raise MalformedRecordError(
            f'"ended" must give a reason ({", ".join(Stoppage)}) and a team ({", ".join(Team)}).'
        ) from None
