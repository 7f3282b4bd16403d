from django.urls import include, path

from games.views import table

app_name = "games"

at_a_table = [
    path("", table.table, name="table"),
    path("stream/", table.stream, name="stream"),
    path("move/", table.move, name="move"),
    path("sides/", table.choose_sides, name="choose_sides"),
    path("back/", table.come_back, name="come_back"),
    path("auto-discard/", table.auto_discard, name="auto_discard"),
]

urlpatterns = [
    path("games/<slug:key>/", include(at_a_table)),
]
