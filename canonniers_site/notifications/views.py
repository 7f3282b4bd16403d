from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import form_page, posted
from canonniers_site.notifications.forms import PreferencesForm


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
    return form_page(request, form, save, title=_("Choose your notices"))
