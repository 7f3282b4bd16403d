from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from canonniers_site.accounts.http import user_of
from canonniers_site.core.limits import Limit
from canonniers_site.core.views import form_page, posted
from leagues.moderation import reports

REPORTS = Limit("reports", times=10, minutes=60)


class ReportForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("What is wrong?"),
        help_text=gettext_lazy("At most 500 characters. Only the site's staff will read it."),
        max_length=500,
        widget=forms.Textarea({"rows": 4}),
    )


def flag(request: HttpRequest, subject: str, key: str) -> HttpResponse:
    user = user_of(request)
    found = reports.find(subject, key, user)

    def save(form: ReportForm) -> str:
        REPORTS.spend(request)
        reports.file(subject, found, form.cleaned_data["reason"], user)
        messages.success(request, _("Thank you. A moderator will look at it."))
        return found.url

    return form_page(
        request,
        ReportForm(posted(request)),
        save,
        title=_("Report to a moderator"),
        lead=_("“%(text)s”") % {"text": found.text},
        about=found,
        submit=_("Send the report"),
    )
