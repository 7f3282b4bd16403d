import os
import sys

from celery import Celery, signals
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "canonniers_site.settings")

# Celery puts the working folder first on the path, where a stray `games` would shadow ours.
_path = sys.path.copy()
app = Celery("canonniers", amqp="canonniers_site.core.broker:Messaging")
sys.path[:] = _path

app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# The embedded worker and the web threads must all find this app, not Celery's default one.
app.set_default()


@signals.task_prerun.connect
def _check_the_connection(**kwargs: object) -> None:
    """As before a request: a database connection is kept from task to task while it works."""
    close_old_connections()
