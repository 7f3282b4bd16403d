"""Two people who pass one device between them."""

import secrets

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from canonniers_site.accounts.permissions import require
from canonniers_site.live.channels import announce
from games.models import Game, Seat
from games.services import tables
from games.services.game_in_play import GameInPlay
from games.services.visitors import Visitor


@transaction.atomic
def start(me: Seat, rival_name: str, device: str, options: dict[str, bool]) -> Game:
    rival = Seat(name=rival_name, guest=secrets.token_hex(16))
    game = tables.open_table([me, rival], kind=Game.Kind.FRIENDLY, turn_seconds=0, options=options)
    tables.throw_dice(game, winner_chooses=False)
    share(game, device)
    return game


@transaction.atomic
def share(game: Game, device: str) -> None:
    """Both have agreed. There is no clock from now on, and it starts with the hands hidden."""
    game = tables.locked(game)
    if game.status not in {Game.Status.TOSS, Game.Status.PLAYING, Game.Status.PAUSED}:
        raise ValidationError(_("This match is not being played."))
    game.turn_seconds, game.walk_outs = 0, False
    game.save(update_fields=["turn_seconds", "walk_outs"])
    game.seats.update(device=device, missed_turns=0, away_since=None, auto_discard=False)
    in_play = GameInPlay(game)
    in_play.save()
    game.seats.update(has_device=True)
    game.seats.filter(pk=in_play.on_turn.pk).update(has_device=False)


@transaction.atomic
def take(game: Game, by: Visitor) -> None:
    """Whoever is to play has the device, and nobody is looking over their shoulder."""
    in_play = GameInPlay(tables.locked(game))
    require(by.shares(in_play.on_turn))
    game.seats.update(has_device=False)
    game.seats.filter(pk=in_play.on_turn.pk).update(has_device=True)
    announce(game.channel)
