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
    work_through("mail")
