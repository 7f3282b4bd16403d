from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt
from django.views.i18n import set_language

from canonniers_site.accounts.views import EmailView, confirm_email
from canonniers_site.moderation import admin
from canonniers_site.moderation.views import flag
from canonniers_site.pages import demo, health, status, views
from leagues.api.routes import api

handler500 = health.server_error

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", health.healthz, name="healthz"),
    path("robots.txt", views.robots, name="robots"),
    path("account/", views.account, name="account"),
    path("account/calendar/", views.renew_feed, name="renew_feed"),
    path("account/delete/", views.delete_account, name="delete_account"),
    path("account/data.json", views.download_data, name="download_data"),
    path("privacy/", views.privacy, name="privacy"),
    path("report/<slug:subject>/<str:key>/", flag, name="flag"),
    path("status/", status.status, name="status"),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
    path("notices/", include("canonniers_site.notifications.urls")),
    path("demo/play/", demo.play, name="demo_play"),
    # It only sets a cookie. Without a token in them, visitors' pages are alike and can be cached.
    path("i18n/setlang/", csrf_exempt(set_language), name="set_language"),
    path("accounts/confirm-email/<str:key>/", confirm_email, name="account_confirm_email"),
    path("accounts/email/", EmailView.as_view(), name="account_email"),
    path("accounts/", include("allauth.urls")),
    path("", include("games.urls")),
    path("", include("leagues.urls")),
]
