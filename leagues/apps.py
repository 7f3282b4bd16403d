from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from canonniers_site.core import sentences
from games.signals import game_finished
from leagues.wording.labels import CRITERIA
from leagues.wording.sentences import SENTENCES


class LeaguesConfig(AppConfig):
    name = "leagues"
    verbose_name = _("Clubs and competitions")

    def ready(self) -> None:
        from leagues.services.final_whistle import on_game_finished

        game_finished.connect(on_game_finished)
        sentences.register(SENTENCES | {code.value: words for code, words in CRITERIA.items()})
