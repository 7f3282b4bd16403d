from django.apps import AppConfig
from django.conf import settings

from canonniers_site.translations import compile_catalogues


class SiteConfig(AppConfig):
    name = "canonniers_site"

    def ready(self) -> None:
        if settings.IN_CHECKOUT:
            compile_catalogues()
