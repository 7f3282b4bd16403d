"""What federations, organisers and clubs write."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from leagues.federations.services import federations, notice_board
from leagues.models import Announcement, Federation, Room
from leagues.moderation.admin.base import StaffAdmin, site


@admin.register(Federation, site=site)
class FederationAdmin(StaffAdmin):
    fields = ["name", "about", "rules"]
    search_fields = ["name"]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        federations.outdate_its_pages(obj)


@admin.register(Announcement, site=site)
class AnnouncementAdmin(StaffAdmin):
    fields = readonly_fields = ("title", "text")
    search_fields = ["title"]
    actions = ["take_down"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Announcement]:
        return Announcement.objects.filter(is_public=True)

    @admin.action(description=gettext_lazy("Remove these announcements"))
    def take_down(self, request: HttpRequest, chosen: QuerySet[Announcement]) -> None:
        for each in chosen:
            notice_board.take_down(each)


@admin.register(Room, site=site)
class RoomAdmin(StaffAdmin):
    fields = search_fields = ("name", "address")
