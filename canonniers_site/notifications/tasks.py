from celery import shared_task

from canonniers_site.notifications import services


@shared_task
def send_mail() -> None:
    services.send_due_mail()


@shared_task
def tidy_up() -> None:
    services.forget_old_notices()
