from celery import shared_task

from canonniers_site.pages import demo


@shared_task
def keep_the_demo_going() -> None:
    demo.keep_a_match_going()
