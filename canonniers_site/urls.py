from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt
from django.views.i18n import set_language

from canonniers_site import installable
from canonniers_site.accounts import code_views
from canonniers_site.accounts.views import EmailView, confirm_email
from canonniers_site.core.urls import for_codes_too, public
from leagues.api.routes import api
from leagues.moderation import admin
from leagues.moderation.views import flag
from leagues.pages import health

handler500 = health.server_error

urlpatterns = [
    path("", include("leagues.pages.urls")),
    path("", include("games.urls")),
    path("", include("leagues.urls")),
    *public(
        path("api/v1/", api.urls),
        path("manifest.webmanifest", installable.manifest, name="manifest"),
        path("service-worker.js", installable.service_worker, name="service_worker"),
        path("offline/", installable.offline, name="offline"),
        path("code/", code_views.sign_in, name="sign_in_with_a_code"),
        path("code/next/", code_views.next_player, name="next_player"),
        path("report/<slug:subject>/<str:key>/", flag, name="flag"),
        # It only sets a cookie. With no token in them, visitors' pages are alike and can be cached.
        path("i18n/setlang/", csrf_exempt(set_language), name="set_language"),
    ),
    *for_codes_too(path("code/account/", code_views.full_account, name="full_account")),
    path("admin/", admin.site.urls),
    path("notices/", include("canonniers_site.notifications.urls")),
    path("accounts/confirm-email/<str:key>/", confirm_email, name="account_confirm_email"),
    path("accounts/email/", EmailView.as_view(), name="account_email"),
    path("accounts/", include("allauth.urls")),
]
