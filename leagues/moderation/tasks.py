from canonniers_site.jobs.kinds import JobKind, Lane, always, define
from leagues.moderation import reports

define(JobKind("tidy_reports", reports.forget_old_reports, Lane.BATCH, every=3600, find=always))
