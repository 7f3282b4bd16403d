from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "canonniers_site.notifications"
