from datetime import timedelta
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine.cards import HAND_SIZE, STANDARD_BOX, TABLE_SIZES, Card, Team
from games.models import Level
from games.wording.names import CARD_NAMES, HOUSE_RULES

MOST_COPIES = 30  # the engine counts each kind of card in five bits
FEWEST_CARDS = HAND_SIZE * max(TABLE_SIZES)


TIME_TO_PLAY = pgettext_lazy("for a turn or a match", "Time")
PACES = {
    _("Live, with this long for a turn"): {
        **{seconds: f"{seconds} s" for seconds in (15, 30, 60, 120)},
        0: _("No clock"),
    },
    _("Each at their own pace"): {
        "3d": _("Over three days"),
        "7d": _("Over a week"),
        "14d": _("Over two weeks"),
    },
}


class KeepForm(forms.Form):
    card = forms.TypedChoiceField(choices=[(card.value, card) for card in Card], coerce=Card)
    on = forms.BooleanField(required=False)


class MoveForm(forms.Form):
    action = forms.CharField(max_length=40)
    version = forms.IntegerField(min_value=0)


class SidesForm(forms.Form):
    colour = forms.TypedChoiceField(choices=[(team.value, team) for team in Team], coerce=Team)
    mates = forms.TypedMultipleChoiceField(
        choices=[(number, number) for number in range(max(TABLE_SIZES))], coerce=int, required=False
    )


class HouseRulesField(forms.MultipleChoiceField):
    """Check boxes for the `options` of a match record."""

    widget = forms.CheckboxSelectMultiple

    def __init__(self) -> None:
        choices = [(name, format_lazy("{}. {}", *words)) for name, words in HOUSE_RULES.items()]
        super().__init__(choices=choices, label=_("House rules"), required=False)

    def prepare_value(self, value: Any) -> Any:
        return [name for name, on in value.items() if on] if isinstance(value, dict) else value

    def clean(self, value: Any) -> dict[str, bool]:
        return dict.fromkeys(super().clean(value), True)


class GuestNameField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(label=_("Your name"), max_length=30, required=False)

    def to_python(self, value: Any) -> str:
        words = (super().to_python(value) or "").split()
        return "".join(letter for letter in " ".join(words) if letter.isprintable())


class SitForm(forms.Form):
    name = GuestNameField()
    number = forms.IntegerField(min_value=0, max_value=max(TABLE_SIZES) - 1, required=False)


class BotForm(forms.Form):
    number = forms.IntegerField(min_value=0, max_value=max(TABLE_SIZES) - 1)
    level = forms.ChoiceField(choices=Level.choices, required=False)


def _size_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=_("Players"),
        choices=[(2, _("1 v 1")), (4, _("2 v 2")), (6, _("3 v 3"))],
        coerce=int,
        initial=2,
    )


class PracticeForm(forms.Form):
    size = _size_field()
    level = forms.ChoiceField(label=_("The robots play as"), choices=Level.choices)
    options = HouseRulesField()


class ChallengeForm(forms.Form):
    turn_seconds = forms.ChoiceField(label=TIME_TO_PLAY, choices=PACES, initial="7d")
    is_rated = forms.BooleanField(label=_("Rated"), required=False)

    def clean(self) -> dict[str, Any]:
        pace = self.cleaned_data.get("turn_seconds", "0")
        if pace.endswith("d"):
            return self.cleaned_data | {"turn_seconds": 0, "length": timedelta(int(pace[:-1]))}
        return self.cleaned_data | {"turn_seconds": int(pace)}


class FriendlyForm(ChallengeForm):
    name = GuestNameField()
    size = _size_field()
    turn_seconds = forms.ChoiceField(label=TIME_TO_PLAY, choices=PACES, initial=30)
    is_public = forms.BooleanField(label=_("List the table, for anyone to join"), required=False)
    options = HouseRulesField()
    field_order = ["name", "size", "turn_seconds", "is_public", "is_rated"]

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if data.get("is_rated") and (data.get("size") != 2 or data.get("options")):
            raise forms.ValidationError(_("A rated match is 1 v 1, with no house rules."))
        return data


class OneDeviceForm(forms.Form):
    name = GuestNameField()
    rival = GuestNameField()
    options = HouseRulesField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["rival"].label = _("Your rival's name")


class BoxForm(forms.Form):
    """How many of each card to play with, since boxes differ."""

    def __init__(self, data: Any, box: dict[str, int]) -> None:
        super().__init__(data)
        for card in Card:
            self.fields[card.value] = forms.IntegerField(
                label=CARD_NAMES[card],
                min_value=0,
                max_value=MOST_COPIES,
                initial=(box or STANDARD_BOX).get(card, 0),
            )

    def clean(self) -> dict[str, Any]:
        box = self.cleaned_data
        if self.errors:
            return box
        if sum(box.values()) < FEWEST_CARDS:
            raise forms.ValidationError(
                _("A box needs at least %(count)s cards.") % {"count": FEWEST_CARDS}
            )
        if not all(box[card] for card in (Card.PASSE, Card.TIR_AU_BUT, Card.BUT)):
            raise forms.ValidationError(_("Nobody can score without a Pass, a Shot and a Goal."))
        return box
