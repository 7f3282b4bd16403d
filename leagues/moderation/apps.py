from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from canonniers_site.core import sentences


class ModerationConfig(AppConfig):
    name = "leagues.moderation"
    verbose_name = _("Moderation")

    def ready(self) -> None:
        sentences.register(
            {
                "reported": _("A report is waiting for a moderator."),
                "username_changed": _("A moderator changed your username. Sign in as %(name)s."),
                "name_changed": _("A moderator changed a name. It is now “%(name)s”."),
                "crest_removed": _("A moderator removed the crest of %(name)s."),
            }
        )
