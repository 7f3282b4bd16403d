from canonniers_site.core import long_writes
from canonniers_site.jobs.kinds import JobKind, Lane, define

define(
    JobKind(
        "undo_killed_write",
        long_writes.recover,
        Lane.BATCH,
        every=2,
        find=lambda: [()] if long_writes.is_under_way() else [],
    )
)
