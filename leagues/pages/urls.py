from django.urls import path

from canonniers_site.core.urls import for_codes_too, public
from leagues.pages import demo, health, home, status, views

urlpatterns = [
    *public(
        path("", home.home, name="home"),
        path("healthz", health.healthz, name="healthz"),
        path("robots.txt", views.robots, name="robots"),
        path("privacy/", views.privacy, name="privacy"),
        path("demo/play/", demo.play, name="demo_play"),
    ),
    path("account/", views.account, name="account"),
    path("account/calendar/", views.renew_feed, name="renew_feed"),
    path("account/delete/", views.delete_account, name="delete_account"),
    *for_codes_too(path("account/data.json", views.download_data, name="download_data")),
    path("status/", status.status, name="status"),
]
