"""People who entered under their own name. A club's members are on its page."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy

from leagues.clubs.services import players
from leagues.common.locks import changed
from leagues.models import Entry, Member
from leagues.moderation import remedies
from leagues.moderation.admin.base import StaffAdmin, site
from leagues.moderation.admin.leagues import NamesForm


@admin.register(Member, site=site)
class PlayerAdmin(StaffAdmin):
    form = NamesForm
    fields = list_display = search_fields = ("name",)
    actions = ["remove_clubs"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Member]:
        return Member.objects.filter(club=None).order_by("-pk")

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        remedies.member_renamed(obj, form.initial["name"])

    @admin.action(description=gettext_lazy("Remove the club that they gave"))
    def remove_clubs(self, request: HttpRequest, chosen: QuerySet[Member]) -> None:
        for member in chosen:
            for entry in players.entries_of(member):
                Entry.objects.filter(pk=entry.pk).update(member_of="")
                changed(entry.competition)
            self.log_change(request, member, gettext("Remove the club that they gave"))
