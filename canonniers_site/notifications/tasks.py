from canonniers_site.jobs.kinds import JobKind, Lane, always, define
from canonniers_site.notifications import mail, services

define(
    JobKind(
        "mail",
        mail.send,
        Lane.BATCH,
        every=3,
        find=mail.owed,
        retry_after=[60 * minutes for minutes in (1, 5, 15, 60, 240, 720)],
        give_up=mail.give_up,
        expected=(OSError,),
    ),
    JobKind("tidy_notices", services.forget_old_notices, Lane.BATCH, every=3600, find=always),
)
