from django.urls import include, path

from canonniers_site.core.urls import not_for_codes, public
from games.views import (
    daily,
    friendlies,
    guests,
    learning,
    open_tables,
    over_days,
    reports,
    reviews,
    streams,
    table,
)

app_name = "games"

at_a_table = [
    path("", table.table, name="table"),
    path("stream/", streams.stream, name="stream"),
    path("move/", table.move, name="move"),
    path("sides/", table.choose_sides, name="choose_sides"),
    path("back/", table.come_back, name="come_back"),
    path("auto-discard/", table.auto_discard, name="auto_discard"),
    path("keep/", table.keep_card, name="keep_card"),
    path("pace/", table.pace, name="pace"),
    path("say/", table.say, name="say"),
    path("pause/", table.pause, name="pause"),
    path("resume/", table.resume, name="resume"),
    path("resign/", table.resign, name="resign"),
    path("play-on/", table.play_on, name="play_on"),
    path("hint/", table.hint, name="hint"),
    path("replay/advice/", reports.ask_the_expert, name="ask_the_expert"),
    path("device/", table.take_device, name="take_device"),
    *not_for_codes(path("sit/", friendlies.sit, name="sit")),
    path("stand/", friendlies.stand, name="stand"),
    path("bot/", friendlies.place_bot, name="place_bot"),
    path("rematch/", friendlies.rematch, name="rematch"),
    path("qr.svg", friendlies.qr_code, name="qr_code"),
    path("preview.png", reports.preview, name="preview"),
    path("report/", reports.report, name="report"),
    path("replay/", reports.replay, name="replay"),
    path("review/", reviews.review, name="review"),
    path("review/again/", reviews.try_again, name="try_again"),
    path("waiting/", open_tables.still_waiting, name="still_waiting"),
    path("decline/", open_tables.decline, name="decline"),
    path("record.json", reports.record, name="record"),
]

# A guest can do all that an account can.
urlpatterns = public(
    path("play/", friendlies.play, name="play"),
    path("play/computer/", friendlies.practise, name="practise"),
    *not_for_codes(
        path("play/friends/", friendlies.invite, name="invite"),
        path("play/someone/", open_tables.play_someone, name="play_someone"),
        path("play/open/", open_tables.waiting_tables, name="open_tables"),
        path("play/open/stream/", open_tables.stream, name="open_tables_stream"),
        path("play/daily/", daily.deal_of_the_day, name="daily"),
        path("play/daily/start/", daily.start, name="start_daily"),
    ),
    path("play/together/", friendlies.on_one_device, name="on_one_device"),
    path("play/guided/", friendlies.guided_match, name="guided_match"),
    path("play/next/", over_days.next_match, name="next_match"),
    path("presence/", over_days.note_presence, name="presence"),
    path("rules/", learning.rules, name="rules"),
    path("rules/print/", learning.print_and_play, name="print_and_play"),
    path("games/<slug:key>/", include(at_a_table)),
)
urlpatterns += [
    path("play/keep/", guests.keep_matches, name="keep_matches"),
    path("play/challenge/<str:username>/", open_tables.challenge, name="challenge_player"),
    path("play/block/<str:username>/", open_tables.block, name="block"),
]
