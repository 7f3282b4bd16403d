"""A form whose change may merge records, and is then shown before it is made."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import Form, form_page
from leagues.common import previews
from leagues.models import Club

TEMPLATE = "leagues/register/preview.html"


def merger_form_page(
    request: UserRequest, form: Form, change: Callable[[Form], list[str]], then: str, **context: Any
) -> HttpResponse:
    """`change` gives what it merged, in sentences. With none, there is nothing to confirm.

    It can be tried twice, so it must not rely on objects that it alters.
    """

    def save(form: Form) -> object:
        def try_it() -> tuple[list[str], object]:
            done = change(form)
            return done, ([form[name].data for name in form.fields], done)

        tried = previews.attempt(None, try_it, request.POST.get("previewed", ""))
        if not (tried.is_kept or tried.shown):
            tried = previews.attempt(None, try_it, tried.digest)
        if not tried.is_kept:
            shown = {"form": form, "preview": tried.shown, "answers": tried.digest}
            return render(request, TEMPLATE, context | shown)
        messages.success(request, _("Saved."))
        return then

    return form_page(request, form, save, TEMPLATE, **context)


def describe_twins(merged: Sequence[Club]) -> list[str]:
    """For the clubs of a competition that comes into a federation."""
    if not merged:
        return []
    names = ", ".join(sorted(map(str, merged)))
    return [
        _("Merged with the federation's club of the same name: %(clubs)s.") % {"clubs": names},
        _("A name on both lists of members becomes one person. No table changes."),
    ]
