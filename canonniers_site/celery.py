import os
import sys

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "canonniers_site.settings")

# Celery puts the working folder first on the path, where a stray `games` would shadow ours.
_path = sys.path.copy()
app = Celery("canonniers")
sys.path[:] = _path

app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# The embedded worker and the web threads must all find this app, not Celery's default one.
app.set_default()
