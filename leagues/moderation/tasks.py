from celery import shared_task

from leagues.moderation import reports


@shared_task
def tidy_up() -> None:
    reports.forget_old_reports()
