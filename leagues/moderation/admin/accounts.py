from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy

from canonniers_site.accounts.models import User, username_key
from leagues.moderation import remedies
from leagues.moderation.admin.base import StaffAdmin, site


class UserForm(forms.ModelForm):
    class Meta:
        labels = {"is_staff": gettext_lazy("Moderator")}

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        is_own = username_key(name) == self.instance.username_key
        return name if is_own else str(get_adapter().clean_username(name))


@admin.register(User, site=site)
class UserAdmin(StaffAdmin):
    form = UserForm
    fields = ["username", "email", "is_active", "is_staff", "date_joined", "last_login"]
    list_display = ["username", "email", "is_active", "is_staff", "date_joined"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["username", "email"]
    ordering = ["-date_joined"]
    actions = ["make_reset_link"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        fixed = ["email", "date_joined", "last_login"]
        if obj == request.user:
            return [*fixed, "is_active", "is_staff"]
        return fixed if request.user.is_superuser else [*fixed, "is_staff"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Only an administrator has a say over other staff."""
        if obj and (obj.is_staff or obj.is_superuser):
            return request.user.is_superuser
        return super().has_change_permission(request, obj)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "username" in form.changed_data:
            remedies.user_renamed(obj, form.initial["username"])

    @admin.action(description=gettext_lazy("Make a password-reset link"))
    def make_reset_link(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        user, *others = users[:2] or [None]
        if user is None or others or not user.is_active:
            messages.error(request, gettext("Choose one active account."))
            return None
        if not self.has_change_permission(request, user):
            messages.error(request, gettext("Only an administrator can do this for staff."))
            return None
        self.log_change(request, user, gettext("Made a password-reset link."))
        key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
        context = {
            "player": user,
            "link": request.build_absolute_uri(
                reverse("account_reset_password_from_key", kwargs=key)
            ),
            "hours": settings.PASSWORD_RESET_TIMEOUT // 3600,
        }
        return render(request, "moderation/reset_link.html", context)
