from canonniers_site.jobs.kinds import JobKind, Lane, always, define
from leagues.clubs.services import codes, ratings
from leagues.fixtures.services import reminders, timekeeper
from leagues.imports.services import uploads
from leagues.planning.services import plans
from leagues.register.services import transfers
from leagues.standings import forecasts

define(
    JobKind(
        "attend_to_fixture",
        timekeeper.look_after,
        Lane.LIVE,
        every=1,
        find=timekeeper.due,
        retry_after=[5],
    ),
    JobKind("remind", reminders.send_due, Lane.BATCH, every=20, find=always),
    JobKind(
        "import",
        uploads.save,
        Lane.BATCH,
        every=2,
        find=uploads.confirmed,
        retry_after=[0, 0],
        give_up=uploads.give_up,
    ),
    JobKind(
        "plan_calendar",
        plans.work_out,
        Lane.BATCH,
        every=5,
        find=plans.owed,
        retry_after=[0],
        give_up=plans.give_up,
    ),
    JobKind("tidy_plans", plans.forget_old_plans, Lane.BATCH, every=3600, find=always),
    JobKind("forecast", forecasts.refresh, Lane.BATCH, every=5, find=forecasts.outdated),
    JobKind("rate", ratings.refresh, Lane.BATCH, every=5, find=ratings.outdated),
    JobKind("transfer", transfers.make, Lane.BATCH, every=60, find=transfers.due),
    JobKind("tidy_players", codes.forget_left_overs, Lane.BATCH, every=3600, find=always),
    JobKind("tidy_uploads", uploads.forget_old_uploads, Lane.BATCH, every=3600, find=always),
)
