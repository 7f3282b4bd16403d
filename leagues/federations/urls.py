from django.urls import URLPattern, URLResolver, include, path

from canonniers_site.core.urls import public
from leagues.common.lookups import competition_at, federation_at
from leagues.federations.views import federations, notice_board, reports


def _notice_board(prefix: str, find: notice_board.Find) -> list[URLPattern | URLResolver]:
    own = {"find": find}
    return [
        *public(path("news/", notice_board.news, own, f"{prefix}news")),
        path("news/new/", notice_board.write_news, own, f"{prefix}write_news"),
        path("news/<int:pk>/delete/", notice_board.delete_news, own, f"{prefix}delete_news"),
        path("closed/", notice_board.closed_periods, own, f"{prefix}closed_periods"),
        path("closed/<int:pk>/delete/", notice_board.delete_period, own, f"{prefix}delete_period"),
    ]


in_a_federation = [
    *public(
        path("", federations.front_page, name="federation"),
        path("report/", reports.season_report, name="season_report"),
        path("diplomas/", reports.season_diplomas, name="season_diplomas"),
        path("all-time/", reports.all_time_table, name="federation_all_time"),
    ),
    path("log/", reports.log, name="federation_log"),
    path("edit/", federations.edit, name="edit_federation"),
    path("bring-in/", federations.bring_in, name="bring_in"),
    path("officers/new/", federations.add_officer, name="add_officer"),
    path("officers/<int:pk>/remove/", federations.remove_officer, name="remove_officer"),
    *_notice_board("federation_", federation_at),
]
urlpatterns = [
    path("federations/new/", federations.create, name="create_federation"),
    path("federations/<slug:slug>/", include(in_a_federation)),
    path("competitions/<slug:slug>/", include(_notice_board("", competition_at))),
    *public(path("competitions/<slug:slug>/diploma/", reports.diplomas, name="diplomas")),
    path("competitions/<slug:slug>/stand-alone/", federations.take_out, name="take_out"),
]
