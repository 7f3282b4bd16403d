from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class NotificationsConfig(AppConfig):
    name = "canonniers_site.notifications"

    def ready(self) -> None:
        from canonniers_site.notifications.subscriptions import unsubscribe

        user_logged_out.connect(unsubscribe)
