"""Saying that the site is unwell: to a monitor, and to whoever met the fault."""

import errno
import shutil
import sys
from datetime import timedelta

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from games.models import Heartbeat

LEAST_FREE_BYTES = 10 * 1024 * 1024
LONGEST_WITHOUT_A_WRITE = timedelta(seconds=15)
LONGEST_WITHOUT_A_SWEEP = timedelta(seconds=60)
# PostgreSQL's code for a full disk, and SQLite's. It gives the last two when a file cannot grow.
NO_ROOM = {"53100", "SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE"}


@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    trouble = _trouble()
    status = 503 if trouble else 200
    return HttpResponse(f"{trouble or 'ok'}\n", content_type="text/plain", status=status)


def _trouble() -> str:
    if shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE_BYTES:
        return "disk full"
    try:
        heartbeat, now = Heartbeat.objects.first(), timezone.now()
    except Error:
        return "no database"
    if heartbeat is None:
        return ""
    if heartbeat.served_at and now - heartbeat.served_at > LONGEST_WITHOUT_A_WRITE:
        return "nothing can be saved"
    is_swept = (
        now - max(heartbeat.swept_at or heartbeat.up_since, heartbeat.up_since)
        < LONGEST_WITHOUT_A_SWEEP
    )
    return "" if is_swept else "no sweep"


def server_error(request: HttpRequest) -> HttpResponse:
    if not _is_for_lack_of_room(sys.exception()):
        return defaults.server_error(request)
    text = _("The site's disk is full, so nothing can be saved for now. Your matches will wait.")
    response = HttpResponse(render_to_string("503.html", {"explanation": text}), status=503)
    return trigger_client_event(response, "notice", {"text": text})


def _is_for_lack_of_room(error: BaseException | None) -> bool:
    if error is None:
        return False
    code = getattr(error, "sqlstate", None) or getattr(error, "sqlite_errorname", None)
    is_full = code in NO_ROOM or getattr(error, "errno", None) in {errno.ENOSPC, errno.EDQUOT}
    return is_full or _is_for_lack_of_room(error.__cause__ or error.__context__)
