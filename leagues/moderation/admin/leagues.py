from copy import copy
from typing import Any, cast

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy

from canonniers_site.accounts.models import User
from leagues.clubs.services import crests
from leagues.clubs.services.teams import update_entries
from leagues.common.fields import NameField
from leagues.common.locks import changing
from leagues.common.slugs import RESERVED
from leagues.competitions.services import addresses
from leagues.models import Club, Competition, Member, PastWinner
from leagues.moderation import remedies
from leagues.moderation.admin.base import OpenToStaff, StaffAdmin, site


class NamesForm(forms.ModelForm):
    class Meta:
        field_classes = {"name": NameField, "town": NameField}
        labels = {"slug": gettext_lazy("Web address")}


class ClubForm(NamesForm):
    def clean_slug(self) -> str:
        if self.cleaned_data["slug"] in RESERVED:
            raise forms.ValidationError(gettext("The site uses this address for something else."))
        return str(self.cleaned_data["slug"])

    def clean(self) -> None:
        super().clean()
        club, data = self.instance, self.cleaned_data
        renamed = copy(club)
        renamed.name, renamed.town = data.get("name", ""), data.get("town", "")
        if renamed.namesakes().exists():
            raise forms.ValidationError(gettext("Another club has this name in this town."))


class CompetitionForm(NamesForm):
    new_address = forms.BooleanField(
        label=gettext_lazy("Make a new address from the name"), required=False
    )


class MemberInline(OpenToStaff, admin.TabularInline):
    model = Member
    form = NamesForm
    fields = ["name", "user"]
    readonly_fields = ["user"]


@admin.register(Club, site=site)
class ClubAdmin(StaffAdmin):
    form = ClubForm
    fields = ["name", "short_name", "town", "slug", "contact", "about"]
    inlines = [MemberInline]
    list_display = ["name", "town"]
    search_fields = ["name", "town", "members__name"]
    ordering = ["-pk"]
    actions = ["remove_crests", "rewrite_history"]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.save(update_fields=[*form.changed_data, "name_key", "town_key"])
        is_renamed = {"name", "short_name", "town"} & {*form.changed_data}
        update_entries(obj, rewriting=Competition.objects.all() if is_renamed else None)
        remedies.club_renamed(obj, form.initial["name"], form.initial["town"])

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        old = {each.instance.pk: each.initial["name"] for each in formset.initial_forms}
        for member in formset.save(commit=False):
            member.save(update_fields=["name"])
            remedies.member_renamed(member, old[member.pk])

    @admin.action(description=gettext_lazy("Remove the uploaded crest"))
    def remove_crests(self, request: HttpRequest, chosen: QuerySet[Club]) -> None:
        for club in chosen:
            crests.remove_everywhere(club)
            remedies.crest_removed(club)
            self.log_change(request, club, gettext("Removed the crest."))

    @admin.action(description=gettext_lazy("Give its past seasons its present name and crest"))
    def rewrite_history(self, request: HttpRequest, chosen: QuerySet[Club]) -> None:
        for club in chosen:
            remedies.rewrite_history(club)
            self.log_change(
                request, club, gettext("Give its past seasons its present name and crest")
            )


class PastWinnerInline(OpenToStaff, admin.TabularInline):
    model = PastWinner
    form = NamesForm
    fields = ["season", "name"]


@admin.register(Competition, site=site)
class CompetitionAdmin(StaffAdmin):
    form = CompetitionForm
    fields = ["name", "description", "place", "listed", "new_address", "organiser"]
    raw_id_fields = ["organiser"]
    list_display = ["name", "organiser", "listed"]
    list_filter = ["listed"]
    list_select_related = ["organiser"]
    search_fields = ["name"]

    def get_inlines(self, request: HttpRequest, obj: Any) -> list[Any]:
        return [PastWinnerInline] if obj and obj.past_winners.exists() else []

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        """An organiser changes results and reads the teams' messages."""
        return [] if request.user.is_superuser else ["organiser"]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        with changing(obj):
            remedies.competition_renamed(obj, form.initial["name"])
            if form.cleaned_data["new_address"] or (form.initial["listed"] and not obj.listed):
                addresses.replace(obj, cast(User, request.user))
