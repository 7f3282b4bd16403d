from django.contrib.sessions.backends.db import SessionStore

from canonniers_site.jobs.kinds import JobKind, Lane, always, define

define(JobKind("tidy_sessions", SessionStore.clear_expired, Lane.BATCH, every=3600, find=always))
