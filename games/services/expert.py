"""The expert's work: its own moves, hints in practice games, and its opinion in replays."""

from contextlib import suppress
from dataclasses import replace

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils.translation import gettext as _

from canonniers_site.core import child_process, logs
from canonniers_site.jobs.queue import run_soon
from canonniers_site.live.channels import announce
from games.bots.advice import advise
from games.models import Advice, Game, Level, Move, Seat
from games.services.game_in_play import GameInPlay, StaleError
from games.services.tables import secure_random
from games.services.visitors import Visitor


def play(game_id: int, version: int) -> None:
    game = Game.objects.filter(pk=game_id, version=version, status=Game.Status.PLAYING).first()
    if game is None:
        return
    with logs.about(f"the match {game.get_absolute_url()}"), suppress(StaleError):
        in_play = GameInPlay(game)
        if in_play.on_turn.bot == Level.EXPERT:
            seed = secure_random.getrandbits(32)
            action = child_process.compute(advise, game.record(), Level.EXPERT.value, seed)
            in_play.act(action, Move.By.BOT)
            in_play.save()


def is_practice(game: Game, seats: list[Seat]) -> bool:
    counts = game.is_rated or game.kind in {Game.Kind.FIXTURE, Game.Kind.DAILY}
    return not counts and sum(not seat.bot for seat in seats) == 1


def ask_for_hint(game: Game, by: Visitor) -> None:
    in_play = GameInPlay(game)
    seat = by.own_seat(in_play.seats)
    if not is_practice(game, in_play.seats):
        raise PermissionDenied
    if game.status != Game.Status.PLAYING or seat != in_play.on_turn:
        raise ValidationError(_("It is not your turn."))
    consult(game, game.version)


def consult(game: Game, move: int) -> Advice:
    advice, is_new = game.advice.get_or_create(move=move)
    if is_new:
        run_soon("expert_advice", advice.pk)
    return advice


def advice_owed() -> list[tuple[int]]:
    return list(Advice.objects.filter(action="").values_list("pk"))


def give_advice(advice_id: int) -> None:
    advice = Advice.objects.filter(pk=advice_id, action="").select_related("game").first()
    if advice is None:
        return
    record = advice.game.record()
    position = replace(record, actions=record.actions[: advice.move], ended=None)
    action = child_process.compute(advise, position, Level.EXPERT.value, 0)
    Advice.objects.filter(pk=advice_id).update(action=action)
    announce(advice.game.channel)
