from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from canonniers_site.live.channels import announce
from games.models import Game, Seat
from leagues.moderation.admin.base import OpenToStaff, StaffAdmin, site


class SeatInline(OpenToStaff, admin.TabularInline):
    model = Seat
    fields = ["name", "user"]
    readonly_fields = ["user"]


@admin.register(Game, site=site)
class GameAdmin(StaffAdmin):
    """Only the names at the table can be changed, and the deck is not even read."""

    fields = readonly_fields = ("key", "players", "created_at")
    list_display = fields
    inlines = [SeatInline]
    search_fields = ["key", "seats__name"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return Game.objects.defer("deck").prefetch_related("seats").order_by(*self.ordering)

    @admin.display(description=_("Players"))
    def players(self, game: Game) -> str:
        return ", ".join(map(str, game.seats.all()))

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        for seat in formset.save(commit=False):
            seat.save(update_fields=["name"])
        announce(form.instance.channel)
