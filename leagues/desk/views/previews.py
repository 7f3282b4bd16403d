from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any

from django.contrib import messages
from django.forms import ModelForm
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import Form, form_page
from leagues.competitions.services import seasons
from leagues.competitions.services.consequences import what_if
from leagues.models import Competition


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

        def change_a_copy() -> None:
            """It may be tried more than once, and each try changes the form's instance."""
            tried = copy(form)
            if isinstance(tried, ModelForm):
                tried.instance = copy(tried.instance)
            change(tried)

        attempt = partial(what_if, competition, request.user, change_a_copy, answers)
        tried = attempt(request.POST.get("previewed", ""))
        if only_with_a_warning and not (tried.is_kept or tried.shown.warnings):
            tried = attempt(tried.digest)
        if not tried.is_kept:
            shown = {"preview": tried.shown, "answers": tried.digest}
            return render(request, template, context | shown | {"form": form})
        if tried.shown.can_mend_next_season and "mend" in request.POST:
            seasons.mend_next(competition, request.user)
        messages.success(request, _("Saved."))
        return then or context["about"]

    return form_page(request, form, save, template, is_routine=only_with_a_warning, **context)
