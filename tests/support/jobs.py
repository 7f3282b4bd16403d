from django.core import mail
from django.utils import timezone

from canonniers_site.jobs import sweeping
from canonniers_site.jobs.kinds import kinds
from canonniers_site.jobs.models import Job


def work_through(name):
    """Sweep a kind of batch job until none is due."""
    sweeping.sweep(kinds()[name])
    while Job.objects.filter(name=name, due_at__lte=timezone.now()):
        sweeping.sweep(kinds()[name])


def send_due_mail():
    """And the pushes. It gives the whole outbox."""
    for name in ("dispatch", "push", "mail", "account_mail"):
        work_through(name)
    return getattr(mail, "outbox", [])
