from canonniers_site.jobs.kinds import JobKind, Lane, always, define
from games.services import clocks, daily, expert, reviews, tidying

define(
    JobKind("advance_game", clocks.advance, Lane.LIVE, every=1, find=clocks.sweep, retry_after=[1]),
    JobKind("expert_move", expert.play, Lane.EXPERT, every=5),  # `advance_game` keeps asking for it
    JobKind("expert_advice", expert.give_advice, Lane.EXPERT, every=5, find=expert.advice_owed),
    JobKind(
        "review", reviews.work_out, Lane.BATCH, every=5, find=reviews.owed, retry_after=[5, 600]
    ),
    JobKind(
        "daily_expert",
        daily.let_the_expert_play,
        Lane.BATCH,
        every=60,
        find=daily.unplayed_by_the_expert,
    ),
    JobKind("tidy_tables", tidying.tidy_up, Lane.BATCH, every=600, find=always),
)
