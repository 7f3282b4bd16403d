from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from canonniers_site.accounts.models import User
from canonniers_site.core.forms import EditForm, TimeInput
from leagues.clubs.services import crests, rooms, rosters
from leagues.common.fields import LineField, LinesField, NameField
from leagues.common.permissions import may_find
from leagues.models import Club, Competition, Member, Room
from leagues.rules.names import name_key


class ClubForm(EditForm, forms.ModelForm):
    class Meta:
        model = Club
        fields = ["name", "short_name", "town", "main_colour", "second_colour", "wants_players"]
        field_classes = {"name": NameField, "short_name": LineField, "town": NameField}
        widgets = {"main_colour": forms.ColorInput, "second_colour": forms.ColorInput}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["town"].required = self.instance.kind == Club.Kind.REGISTERED
        if self.instance.pk is None:
            del self.fields["short_name"]
        if self.instance.pk is None or self.instance.kind != Club.Kind.REGISTERED:
            del self.fields["wants_players"]
        self.remember_what_is_shown()


class ClubWithHistoryForm(ClubForm):
    correction = forms.BooleanField(
        label=_("It was a mistake: change it in the past seasons that I organise too"),
        required=False,
    )


class RoomForm(forms.ModelForm):
    class Meta:
        model = Room
        fields = ["name", "address", "matches_a_night"]
        field_classes = {"name": NameField, "address": LineField}


class HomeForm(forms.ModelForm):
    """With a second form inside it, which describes a new room or the club's own."""

    class Meta:
        model = Club
        fields = rooms.HOME_FIELDS
        field_classes = {"contact": LineField}
        widgets = {"home_time": TimeInput, "about": forms.Textarea({"rows": 4})}

    def __init__(self, data: Any, club: Club, by: User) -> None:
        super().__init__(data, instance=club)
        fields: Any = self.fields
        fields["room"].queryset = rooms.rooms_offered(club, by, club.room_id)
        fields["room"].empty_label = _("None, or a new one below")
        fields["home_weekday"].choices = [("", "–"), *list(fields["home_weekday"].choices)[1:]]
        own = club.room if club.room and rooms.may_describe(club.room, club) else None
        self.room_form = RoomForm(
            data, instance=own, prefix="room", empty_permitted=True, use_required_attribute=False
        )

    def is_valid(self) -> bool:
        return super().is_valid() & self.room_form.is_valid()

    def described(self) -> Room | None:
        """With no room chosen, what is written below is a new one."""
        if not self.room_form.has_changed():
            return None
        room: Room = self.room_form.instance
        if room.pk is None or self.instance.room is None:
            self.instance.room = None
            return Room(**self.room_form.cleaned_data)
        return room


class MemberForm(forms.Form):
    name = LinesField(
        label=_("Names, one a line"),
        help_text=_("They are shown to the club, and in the competitions that they play in."),
    )
    competitions = forms.TypedMultipleChoiceField(
        label=_("They play in"), coerce=int, widget=forms.CheckboxSelectMultiple, required=False
    )

    def __init__(self, data: Any, club: Club, by: User) -> None:
        super().__init__(data)
        entered = Competition.objects.without_friendlies().filter(
            entries__in=rosters.open_teams(club)
        )
        if not by.is_superuser:
            entered = may_find.among(by, entered)
        self.entered = list(entered.distinct())
        # A name meant for an unlisted competition must not reach another unasked.
        if len(self.entered) > 1 and not all(each.listed for each in self.entered):
            self.fields["competitions"].choices = [  # type: ignore[attr-defined]
                (each.pk, f"{each} ({_('Listed') if each.listed else _('Unlisted')})")
                for each in self.entered
            ]
        else:
            del self.fields["competitions"]

    def clean_name(self) -> list[str]:
        field, names = NameField(max_length=60), []
        for line in self.cleaned_data["name"]:
            try:
                names.append(field.clean(line.replace("\t", " ")))
            except forms.ValidationError as error:
                raise forms.ValidationError(f"{line[:40]} — {error.messages[0]}") from None
        return names

    def chosen(self) -> list[Competition]:
        ticked = self.cleaned_data.get("competitions")
        return [each for each in self.entered if ticked is None or each.pk in ticked]


class JoinForm(forms.Form):
    claim: forms.ModelChoiceField = forms.ModelChoiceField(
        None,
        label=_("Are you on the club's list already?"),
        help_text=_(
            "Choose your name to keep the matches and goals recorded under it. "
            "It is then public, on the club's page."
        ),
        required=False,
        empty_label=_("No, I am new"),
    )

    def __init__(self, data: Any, members: QuerySet[Member], username: str) -> None:
        super().__init__(data)
        unclaimed = members.filter(user=None)
        self.fields["claim"].queryset = unclaimed  # type: ignore[attr-defined]
        namesakes = (each.pk for each in unclaimed if name_key(each.name) == name_key(username))
        self.initial["claim"] = next(namesakes, None)
        if not unclaimed:
            del self.fields["claim"]


class ApplicationForm(JoinForm):
    message = LineField(
        label=_("A few words"), max_length=500, required=False, widget=forms.Textarea({"rows": 3})
    )


class CrestForm(forms.Form):
    picture = forms.FileField(
        label=_("Picture"),
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
        help_text=format_lazy(_("PNG, JPEG, WebP or GIF, up to {} MB."), crests.LARGEST_MB),
    )

    def clean_picture(self) -> bytes | None:
        upload = self.cleaned_data["picture"]
        if upload and upload.size > crests.LARGEST_MB * 1024 * 1024:
            raise forms.ValidationError(
                _("The file is larger than the limit of %(limit)s MB.")
                % {"limit": crests.LARGEST_MB}
            )
        return crests.redraw(upload) if upload else None
