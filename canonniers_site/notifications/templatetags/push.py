from typing import Any

from django import template
from django.http.request import split_domain_port

from canonniers_site.notifications import subscriptions, web_push

register = template.Library()

TRUSTED_WITHOUT_HTTPS = {"localhost", "127.0.0.1", "[::1]"}


@register.inclusion_tag("notifications/push.html", takes_context=True)
def push_switch(context: template.RequestContext, offer: str = "") -> dict[str, Any]:
    """With `offer`, a sentence that says why, it shows only where push is off and could be on."""
    request: Any = context.request
    if not request.user.is_authenticated or request.user.code:
        return {}
    host, _port = split_domain_port(request.get_host())
    is_secure = request.is_secure() or host in TRUSTED_WITHOUT_HTTPS
    is_on = subscriptions.is_on_here(request)
    return {
        "is_shown": not offer or (is_secure and not is_on),
        "offer": offer,
        "is_secure": is_secure,
        "is_on": is_on,
        "key": web_push.public_key,
        "csrf_token": context["csrf_token"],
    }
