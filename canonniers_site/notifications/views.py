from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import form_page, posted
from canonniers_site.notifications import subscriptions, unsubscribing
from canonniers_site.notifications.forms import PreferencesForm, SubscriptionForm
from canonniers_site.notifications.models import Kind


@require_safe
def notices(request: UserRequest) -> HttpResponse:
    page = Paginator(request.user.notices.all(), 30).get_page(request.GET.get("page"))
    request.user.notices.filter(pk__in=[notice.pk for notice in page]).update(is_read=True)
    return render(request, "notifications/notices.html", {"page": page})


def preferences(request: UserRequest) -> HttpResponse:
    def save(form: PreferencesForm) -> str:
        form.save()
        messages.success(request, _("Saved."))
        return "notifications:notices"

    form = PreferencesForm(posted(request), request.user)
    template = "notifications/preferences.html"
    return form_page(request, form, save, template, title=_("Choose your notices"))


@require_POST
def push(request: UserRequest) -> HttpResponse:
    if "off" in request.POST:
        subscriptions.unsubscribe(request)
    elif (form := SubscriptionForm(request.POST)).is_valid():
        subscriptions.subscribe(request, **form.cleaned_data)
    else:
        return JsonResponse(form.errors, status=400)
    return HttpResponse(status=204)


@csrf_exempt  # a mail program posts here, with no cookie
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """A GET only asks, since mail scanners follow every link."""
    user, kind = unsubscribing.read(token)
    is_done, is_all = request.method == "POST", "all" in request.POST
    if is_done:
        unsubscribing.stop_mail(user, Kind.values if is_all else [kind])
    context = {"kind": kind.label, "is_done": is_done, "is_all": is_all}
    return render(request, "notifications/unsubscribe.html", context)
