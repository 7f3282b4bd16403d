from django.urls import include, path

from canonniers_site.pages import demo, views

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.healthz, name="healthz"),
    path("account/", views.account, name="account"),
    path("account/delete/", views.delete_account, name="delete_account"),
    path("notices/", include("canonniers_site.notifications.urls")),
    path("demo/play/", demo.play, name="demo_play"),
    path("i18n/", include("django.conf.urls.i18n")),
    path("accounts/", include("allauth.urls")),
    path("", include("games.urls")),
    path("", include("leagues.urls")),
]
