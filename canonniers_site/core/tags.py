"""Template tags that are built in everywhere."""

from datetime import date, datetime, time

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.dateformat import time_format
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

register = template.Library()


@register.simple_tag(takes_context=True)
def live_region(context: template.RequestContext, stream: str, *args: object) -> str:
    """The attributes of the element that holds a page's `live` partial, and follows `stream`."""
    return format_html(
        'id="live" data-stream="{}" hx-get="{}" hx-trigger="refresh" hx-target="this" '
        'hx-swap="morph:innerHTML" hx-sync="this:queue last" hx-disinherit="hx-sync"',
        reverse(stream, args=args),
        context.request.get_full_path(),
    )


@register.simple_tag(takes_context=True)
def webcal(context: template.RequestContext, url: str) -> str:
    """A calendar app subscribes to such an address, where it would import a plain one once."""
    return "webcal:" + context.request.build_absolute_uri(url).partition(":")[2]


@register.simple_tag
def has_mail_server() -> bool:
    return bool(settings.HAS_MAIL_SERVER)


@register.filter
def day(moment: date | None) -> str:
    # Translators: a date format, as in Django's `date` filter.
    return _time(moment, _("D j M Y"))


@register.filter
def when(moment: datetime | None) -> str:
    """A day and a time, in the reader's zone. The year is left out when it is this one."""
    if moment and timezone.localtime(moment).year == timezone.localtime().year:
        # Translators: a date format, as in Django's `date` filter.
        return _time(moment, _("D j M, H:i"))
    # Translators: a date format, as in Django's `date` filter.
    return _time(moment, _("D j M Y, H:i"))


@register.filter(expects_localtime=True)
def hour(moment: datetime | time | None) -> str:
    # Translators: a time format, as in Django's `time` filter.
    return time_format(moment, _("H:i")) if moment else ""


@register.filter
def printed(code: str) -> str:
    return f"{code[:4]}-{code[4:]}"


@register.filter
def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def _time(moment: date | None, pattern: str) -> str:
    if moment is None:
        return ""
    if isinstance(moment, datetime):
        moment = timezone.localtime(moment)
    stamp = moment.isoformat("T", "minutes") if isinstance(moment, datetime) else str(moment)
    if moment.day == 1:
        # Translators: the first of a month, as in Django's `date` filter.
        pattern = pattern.replace("j", pgettext("first of the month", "j"))
    return format_html('<time datetime="{}">{}</time>', stamp, format_date(moment, pattern))
