from celery import shared_task

from canonniers_site.moderation import reports


@shared_task
def tidy_up() -> None:
    reports.forget_old_reports()
