from django.urls import include, path, re_path

from canonniers_site.core.urls import public
from leagues.publishing.services.exports import EXPORTS
from leagues.publishing.views import feeds, previews, publishing

in_a_competition = [
    path("calendar.ics", feeds.of_competition, name="calendar"),
    path("calendar/", publishing.whole_calendar, name="whole_calendar"),
    path("preview.png", previews.of_competition, name="competition_preview"),
    path("fixtures/<int:pk>/preview.png", previews.of_fixture, name="fixture_preview"),
    path("share/", publishing.share, name="share"),
    path("embed/<slug:what>/", publishing.embed, name="embed"),
    path("fixtures/<int:pk>/sheet/", publishing.match_sheet, name="match_sheet"),
    re_path(r"^log\.(?P<extension>csv|xlsx)$", publishing.export_log, name="export_log"),
    re_path(
        rf"^(?P<what>{'|'.join(EXPORTS)})\.(?P<extension>csv|xlsx)$",
        publishing.export,
        name="export",
    ),
]

urlpatterns = public(
    path("calendars/<uuid:key>.ics", feeds.of_player, name="player_calendar"),
    path("clubs/<slug:slug>/preview.png", previews.of_club, name="club_preview"),
    path("clubs/<slug:slug>/calendar.ics", feeds.of_club, name="club_calendar"),
    path("clubs/<slug:slug>/calendars/<uuid:key>.ics", feeds.of_own_club, name="own_club_calendar"),
    path("competitions/<slug:slug>/", include(in_a_competition)),
)
urlpatterns += [
    re_path(
        r"^federations/(?P<slug>[-\w]+)/log\.(?P<extension>csv|xlsx)$",
        publishing.export_federation_log,
        name="export_federation_log",
    )
]
