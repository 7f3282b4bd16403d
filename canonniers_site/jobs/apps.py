from django.apps import AppConfig


class JobsConfig(AppConfig):
    name = "canonniers_site.jobs"
