"""The cards, the box they come in, and the two teams."""

from collections.abc import Mapping
from enum import StrEnum
from random import Random


class Card(StrEnum):
    PASSE = "passe"
    INTERCEPTION = "interception"
    DEGAGEMENT = "degagement"
    CONTRE_ATTAQUE = "contre_attaque"
    TIR_AU_BUT = "tir_au_but"
    BOULET_DE_CANON = "boulet_de_canon"
    COUP_DE_CHANCE = "coup_de_chance"
    BUT = "but"
    ARRET = "arret"
    SORTIE_DE_BUT = "sortie_de_but"
    BUT_REFUSE = "but_refuse"
    TOUCHE = "touche"
    CORNER = "corner"
    HORS_JEU = "hors_jeu"
    FAUTE = "faute"
    COUP_FRANC = "coup_franc"
    PENALTY = "penalty"


class Team(StrEnum):
    BLANC = "blanc"
    VERT = "vert"

    @property
    def rival(self) -> "Team":
        return Team.VERT if self is Team.BLANC else Team.BLANC


TEAMS = (Team.BLANC, Team.VERT)
TABLE_SIZES = (2, 4, 6)
HAND_SIZE = 8

STANDARD_BOX: Mapping[Card, int] = {
    Card.PASSE: 12,
    Card.INTERCEPTION: 13,
    Card.DEGAGEMENT: 10,
    Card.CONTRE_ATTAQUE: 6,
    Card.TIR_AU_BUT: 10,
    Card.BOULET_DE_CANON: 3,
    Card.COUP_DE_CHANCE: 4,
    Card.BUT: 10,
    Card.ARRET: 11,
    Card.SORTIE_DE_BUT: 2,
    Card.BUT_REFUSE: 1,
    Card.TOUCHE: 2,
    Card.CORNER: 2,
    Card.HORS_JEU: 2,
    Card.FAUTE: 10,
    Card.COUP_FRANC: 8,
    Card.PENALTY: 2,
}


def team_of(seat: int) -> Team:
    return TEAMS[seat % 2]


def shuffled_deck(rng: Random, box: Mapping[Card, int] = STANDARD_BOX) -> list[Card]:
    deck: list[Card] = []
    for card, copies in box.items():
        deck += [card] * copies
    # As fair as `rng.shuffle`, in half the time.
    deck.sort(key=lambda _: rng.random())
    return deck
