"""A match played on from a redeal, in which luck depends as little as possible on the play."""

from games.bots.redeal import Redeal
from games.engine.cards import Card
from games.engine.holding import ONE
from games.engine.match import Match
from games.engine.view import View

_SET_ASIDE = 4


class ImaginedMatch(Match):
    """Each seat refills from cards set aside for it at the bottom of the stock.

    The stock is shuffled, so the odds are the same. But laying one card more no longer shifts
    everyone's later draws, which would drown the difference between two lines in luck.
    """

    _refills: list[list[Card]]

    @classmethod
    def of(cls, view: View, redeal: Redeal) -> "ImaginedMatch":
        assert view.seat is not None
        holdings, stock = redeal
        match = cls.taken_up(holdings.copy(), stock.copy(), view.seat, view.turn, view.owner)
        seats = match.seats
        match._refills = [stock[seat : _SET_ASIDE * seats : seats] for seat in range(seats)]
        return match

    def _draw(self, seat: int, cards: int) -> None:
        refills = self._refills[seat]
        while cards and refills and len(self.stock) > _SET_ASIDE * self.seats:
            card = refills.pop()
            self.stock.remove(card)
            self.holdings[seat] += ONE[card]
            cards -= 1
        if cards:
            super()._draw(seat, cards)
