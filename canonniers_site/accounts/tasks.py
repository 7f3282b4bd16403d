from django.contrib.sessions.backends.db import SessionStore

from canonniers_site.accounts import mail
from canonniers_site.core.mail import RETRY_AFTER
from canonniers_site.jobs.kinds import JobKind, Lane, always, define

define(
    JobKind(
        "account_mail",
        mail.send,
        Lane.BATCH,
        every=3,
        find=mail.owed,
        retry_after=RETRY_AFTER,
        give_up=mail.give_up,
        expected=(OSError,),
    ),
    JobKind("tidy_sessions", SessionStore.clear_expired, Lane.BATCH, every=3600, find=always),
)
