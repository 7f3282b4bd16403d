from django.urls import include, path

from canonniers_site.pages import demo, views
from leagues.api.routes import api

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.healthz, name="healthz"),
    path("account/", views.account, name="account"),
    path("account/delete/", views.delete_account, name="delete_account"),
    path("account/data.json", views.download_data, name="download_data"),
    path("api/v1/", api.urls),
    path("notices/", include("canonniers_site.notifications.urls")),
    path("demo/play/", demo.play, name="demo_play"),
    path("i18n/", include("django.conf.urls.i18n")),
    path("accounts/", include("allauth.urls")),
    path("", include("games.urls")),
    path("", include("leagues.urls")),
]
