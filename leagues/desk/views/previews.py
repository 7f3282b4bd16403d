from collections.abc import Callable
from copy import copy
from hashlib import sha256
from typing import Any

from django.contrib import messages
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import Form, form_page
from leagues.competitions.services import seasons
from leagues.competitions.services.consequences import Preview, what_if
from leagues.models import Competition


def digest_of(*shown: object) -> str:
    return sha256(repr(shown).encode()).hexdigest()


def is_confirmed(request: HttpRequest, digest: str) -> bool:
    """A confirmation counts only for the very preview that it was pressed under."""
    return request.POST.get("previewed") == digest


def previewed_form_page(
    request: UserRequest,
    form: Form,
    change: Callable[[Form], object],
    competition: Competition,
    *,
    only_with_a_warning: bool = False,
    then: object = None,
    **context: Any,
) -> HttpResponse:
    """Show what `change` would do to the table and the bracket, and make it once confirmed.

    Afterwards it goes to `then`, or else to the page of `about`.
    """
    template = "leagues/competitions/preview.html"

    def save(form: Form) -> object:
        answers = sorted(form.cleaned_data.items())

        def is_accepted(preview: Preview) -> bool:
            is_routine = only_with_a_warning and not preview.warnings
            return is_routine or is_confirmed(request, digest_of(answers, preview.digest))

        def change_a_copy() -> None:
            """It may be tried more than once, and each try changes the form's instance."""
            tried = copy(form)
            if isinstance(tried, ModelForm):
                tried.instance = copy(tried.instance)
            change(tried)

        preview = what_if(competition, request.user, change_a_copy, is_accepted)
        if not is_accepted(preview):
            shown = {"preview": preview, "answers": digest_of(answers, preview.digest)}
            return render(request, template, context | shown | {"form": form})
        if preview.can_mend_next_season and "mend" in request.POST:
            seasons.mend_next(competition, request.user)
        messages.success(request, _("Saved."))
        return then or context["about"]

    return form_page(request, form, save, template, is_routine=only_with_a_warning, **context)
