from django.apps import AppConfig

from games.signals import game_finished


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        from leagues.services.final_whistle import on_game_finished

        game_finished.connect(on_game_finished)
