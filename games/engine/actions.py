"""Actions, spelled as in a match record: a card's id, `end`, or `discard:<card>`."""

from games.engine.cards import Card

Action = str

END: Action = "end"
DISCARD: dict[Card, Action] = {card: f"discard:{card}" for card in Card}

CARD_LAID_BY: dict[Action, Card] = {card: card for card in Card}
CARD_DISCARDED_BY: dict[Action, Card] = {action: card for card, action in DISCARD.items()}
