from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from canonniers_site.core import sentences
from canonniers_site.signals import still_serving, warming_up
from games.wording.sentences import SENTENCES


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Matches")

    def ready(self) -> None:
        from games.presentation.macros import compile_macros
        from games.services.outages import note_serving

        sentences.register(SENTENCES)
        warming_up.connect(compile_macros)
        still_serving.connect(note_serving)
