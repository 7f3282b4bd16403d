from canonniers_site.jobs.kinds import JobKind, Lane, always, define
from games.services import clocks, expert, tidying

define(
    JobKind("advance_game", clocks.advance, Lane.LIVE, every=1, find=clocks.sweep, retry_after=[1]),
    JobKind("expert_move", expert.play, Lane.EXPERT, every=5),  # `advance_game` keeps asking for it
    JobKind("expert_advice", expert.give_advice, Lane.EXPERT, every=5, find=expert.advice_owed),
    JobKind("tidy_tables", tidying.tidy_up, Lane.BATCH, every=600, find=always),
)
