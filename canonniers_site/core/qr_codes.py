import io

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port

THIS_MACHINE = {"localhost", "127.0.0.1", "[::1]", "0.0.0.0"}


def link_for_phones(request: HttpRequest, path: str) -> str:
    """The laptop that serves the site may itself be using an address that no phone can reach."""
    is_local = split_domain_port(request.get_host())[0] in THIS_MACHINE
    if is_local and settings.SITE_URL:
        return f"{settings.SITE_URL}{path}"
    return request.build_absolute_uri(path)


def picture(request: HttpRequest, path: str) -> HttpResponse:
    image = io.BytesIO()
    code = segno.make_qr(link_for_phones(request, path))
    code.save(image, kind="svg", omitsize=True, light="#fff")
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")
