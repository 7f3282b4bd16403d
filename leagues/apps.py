from django.apps import AppConfig
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from canonniers_site.core import sentences
from canonniers_site.jobs.kinds import JobKind, Lane, always, define
from canonniers_site.signals import before_serving
from games.signals import game_finished
from leagues.wording.labels import CRITERIA
from leagues.wording.sentences import SENTENCES


class LeaguesConfig(AppConfig):
    name = "leagues"
    verbose_name = _("Clubs and competitions")

    def ready(self) -> None:
        from leagues.fixtures.services.final_whistle import on_game_finished

        game_finished.connect(on_game_finished)
        sentences.register(SENTENCES | {code.value: words for code, words in CRITERIA.items()})

        if settings.DEMO:
            from leagues.pages.demo import keep_a_match_going, open_up

            before_serving.connect(open_up)
            define(JobKind("demo", keep_a_match_going, Lane.LIVE, every=20, find=always))
