"""The three shapes that most of our views take.

Services refuse with a ValidationError whose message is meant for the user, and with
PermissionDenied when the wrong person asks.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

Form = TypeVar("Form", bound=forms.BaseForm)
View = TypeVar("View", bound=Callable[..., HttpResponse])


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def live_page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """The whole page for a browser, and only its `live` partial for htmx."""
    response = render(request, f"{template}#live" if is_htmx(request) else template, context)
    patch_vary_headers(response, ["HX-Request"])
    response["Cache-Control"] = "private, no-cache"
    return response


def form_page(
    request: HttpRequest,
    form: Form,
    save: Callable[[Form], Any],
    template: str = "forms/page.html",
    **context: Any,
) -> HttpResponse:
    """Show `form` until `save` accepts it, then go to the page or object that `save` returns."""
    if form.is_valid():
        try:
            outcome = save(form)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            return outcome if isinstance(outcome, HttpResponse) else redirect(outcome)
    return render(request, template, {"form": form, **context})


def posted(request: HttpRequest) -> Any:
    """The data to bind a form to: None on a GET, and never None on a POST, however empty."""
    return request.POST if request.method == "POST" else None


def action(view: View) -> View:
    """A button's view: POST only, and a refusal is shown on the page that the user came from."""

    @require_POST
    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except ValidationError as error:
            messages.error(request, " ".join(error.messages))
            return back(request)

    return wrapper  # type: ignore[return-value]


def back(request: HttpRequest) -> HttpResponse:
    return redirect(_if_ours(request, request.headers.get("Referer", "")) or "/")


def next_page(request: HttpRequest) -> str:
    """Where a link asked to come back to, with `?next=`."""
    return _if_ours(request, request.GET.get("next", ""))


def _if_ours(request: HttpRequest, url: str) -> str:
    is_ours = (
        "/" in url
        and url.isprintable()
        and url_has_allowed_host_and_scheme(url, request.get_host())
    )
    return url if is_ours else ""


def number_in(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else None


def valid(form: forms.BaseForm) -> dict[str, Any]:
    """The data of a form that has no page of its own, in an `action`."""
    if not form.is_valid():
        raise ValidationError(
            [error for errors in form.errors.as_data().values() for error in errors]
        )
    return form.cleaned_data
