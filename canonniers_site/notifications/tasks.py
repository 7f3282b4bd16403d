from canonniers_site.jobs.kinds import JobKind, Lane, always, define
from canonniers_site.notifications import dispatch, services

define(
    JobKind("dispatch", dispatch.dispatch, Lane.BATCH, every=2, find=dispatch.owed),
    *(
        JobKind(
            channel.name,
            channel.deliver,
            Lane.BATCH,
            every=3,
            find=channel.owed,
            retry_after=channel.retry_after,
            give_up=channel.give_up,
            expected=(OSError,),
        )
        for channel in dispatch.CHANNELS
    ),
    JobKind("tidy_notices", services.forget_old_notices, Lane.BATCH, every=3600, find=always),
)
