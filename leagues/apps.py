from django.apps import AppConfig

from canonniers_site.core import sentences
from games.signals import game_finished
from leagues.wording.sentences import SENTENCES


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        from leagues.services.final_whistle import on_game_finished

        game_finished.connect(on_game_finished)
        sentences.register(SENTENCES)
