from collections.abc import Callable
from hashlib import sha256
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from canonniers_site.core.views import Form, form_page
from leagues.models import Competition
from leagues.services.previews import what_if

TEMPLATE = "leagues/competitions/preview.html"


def fingerprint(form: BaseForm) -> str:
    """Sent back with a confirmation, to show that these are the answers that were previewed."""
    return sha256(repr(sorted(form.cleaned_data.items())).encode()).hexdigest()


def previewed_form_page(
    request: HttpRequest,
    form: Form,
    change: Callable[[Form], object],
    competition: Competition,
    **context: Any,
) -> HttpResponse:
    """Show what `change` would do, and do it only when the same answers are sent again.

    Afterwards it goes to the page of `about`.
    """

    def save(form: Form) -> object:
        answers = fingerprint(form)
        if request.POST.get("previewed") == answers:
            change(form)
            messages.success(request, _("Saved."))
            return context["about"]
        preview = what_if(competition, lambda: change(form))
        return render(
            request, TEMPLATE, context | {"form": form, "preview": preview, "answers": answers}
        )

    return form_page(request, form, save, TEMPLATE, **context)
