from collections.abc import Callable
from hashlib import sha256
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from canonniers_site.core.views import Form, form_page
from leagues.models import Competition
from leagues.services.previews import what_if


def confirmed_form_page(
    request: HttpRequest,
    form: Form,
    preview: Callable[[Form], object],
    change: Callable[[Form], object],
    template: str,
    done: str,
    **context: Any,
) -> HttpResponse:
    """Show `preview`, and make `change` only when the same answers are sent again.

    Afterwards it goes to the page of `about`, and says `done`.
    """

    def save(form: Form) -> object:
        answers = sha256(repr(sorted(form.cleaned_data.items())).encode()).hexdigest()
        if request.POST.get("previewed") == answers:
            change(form)
            messages.success(request, done)
            return context["about"]
        shown = {"form": form, "preview": preview(form), "answers": answers}
        return render(request, template, context | shown)

    return form_page(request, form, save, template, **context)


def previewed_form_page(
    request: HttpRequest,
    form: Form,
    change: Callable[[Form], object],
    competition: Competition,
    **context: Any,
) -> HttpResponse:
    """For a ruling, whose preview is what it would do to the table and the bracket."""
    return confirmed_form_page(
        request,
        form,
        lambda form: what_if(competition, lambda: change(form)),
        change,
        "leagues/competitions/preview.html",
        _("Saved."),
        **context,
    )
