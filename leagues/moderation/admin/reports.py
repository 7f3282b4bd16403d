from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, gettext_lazy

from leagues.models import Message
from leagues.moderation import remedies
from leagues.moderation.admin.base import StaffAdmin, site
from leagues.moderation.models import Report

ADMIN_PAGES: dict[str, str] = {
    Report.Subject.CLUB: "leagues_club",
    Report.Subject.COMPETITION: "leagues_competition",
    Report.Subject.FEDERATION: "leagues_federation",
    Report.Subject.MATCH: "games_game",
}


@admin.register(Report, site=site)
class ReportAdmin(StaffAdmin):
    """Staff see a message between two teams only once one of them reports it."""

    readonly_fields = ["subject", "quoted", "reason", "reporter", "created_at", "remedy"]
    fields = [*readonly_fields, "is_settled"]
    list_display = ["quoted", "is_settled", "remedy", "subject", "reason"]
    list_filter = ["is_settled", "subject"]
    actions = ["settle", "remove_messages"]

    @admin.display(description=gettext_lazy("What to do"))
    def remedy(self, report: Report) -> str:
        if page := ADMIN_PAGES.get(report.subject):
            url, label = reverse(f"admin:{page}_change", args=[report.subject_id]), gettext("Edit")
        else:
            url = reverse("admin:accounts_user_change", args=[report.author_id])
            label = gettext("Rename or suspend the account")
        return format_html('<a href="{}">{}</a>', url, label)

    @admin.action(description=gettext_lazy("Mark as dealt with"))
    def settle(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        reports.update(is_settled=True)
        self.message_user(request, gettext("Saved."))

    @admin.action(description=gettext_lazy("Remove the reported messages"))
    def remove_messages(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        about_messages = reports.filter(subject=Report.Subject.MESSAGE)
        for message in Message.objects.filter(pk__in=about_messages.values("subject_id")):
            remedies.remove_message(message)
        for report in about_messages:
            self.log_change(request, report, gettext("Removed the message."))
        self.settle(request, about_messages)
