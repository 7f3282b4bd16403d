"""The settings that decide the order of a table, and where its lines are drawn."""

from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from leagues.common.permissions import may_organise
from leagues.desk.forms.settings import CompetitionForm
from leagues.models import Competition
from leagues.rules.tiebreaks import PRESETS, Criterion
from leagues.stages import formats
from leagues.stages.formats import Format
from leagues.wording.labels import CRITERIA, PRESET_NAMES


class CriteriaWidget(forms.MultiWidget):
    template_name = "leagues/parts/criteria_widget.html"

    def __init__(self) -> None:
        choices = [("", "–"), *CRITERIA.items()]
        super().__init__(
            [forms.Select({"aria-label": place + 1}, choices) for place in range(len(CRITERIA))]
        )

    def decompress(self, value: Any) -> list[str]:
        return []


class CriteriaField(forms.MultipleChoiceField):
    widget = CriteriaWidget

    def to_python(self, value: Any) -> list[str]:
        return list(dict.fromkeys(each for each in value or () if each))


class TiebreaksForm(CompetitionForm):
    title = _("Tie-breaks")
    changes_the_ranking = True

    preset = forms.ChoiceField(
        label=_("Start from a usual order"),
        choices=[("", _("No, use my list below")), *PRESET_NAMES.items()],
        required=False,
    )
    tiebreaks = CriteriaField(
        label=_("After points, in this order"),
        choices=list(CRITERIA.items()),
        required=False,
        help_text=_(
            "Teams that stay level share a rank. If a place depends on it, you are asked to "
            "decide, unless the list ends in a drawing of lots."
        ),
    )
    field_order = ["preset", "tiebreaks"]

    class Meta(CompetitionForm.Meta):
        fields = ["tiebreaks"]

    def edited(self) -> set[str]:
        return {"tiebreaks"}  # their order, and the preset, count too

    def clean_tiebreaks(self) -> list[str]:
        criteria = self.cleaned_data["tiebreaks"]
        if preset := self.cleaned_data.get("preset"):
            return Format(self.instance).tiebreaks_from(PRESETS[preset])
        if Criterion.H2H_AGAIN in criteria:
            above = criteria[: criteria.index(Criterion.H2H_AGAIN)]
            if not (above and Criterion(above[-1]).is_head_to_head):
                raise forms.ValidationError(
                    _("“The same again” must come just after a criterion between the level teams.")
                )
        return list(criteria)


class ZonesForm(CompetitionForm):
    title = _("Promotion and relegation")
    changes_the_ranking = True

    class Meta(CompetitionForm.Meta):
        fields = ["promoted", "play_off_places", "relegated", "division_above"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        own = self.instance
        pyramid = own.divisions()
        below = pyramid[pyramid.index(own) :]
        near = Q(organiser=own.organiser) | Q(federation=own.federation_id or 0)
        others = Competition.objects.filter(near).exclude(pk__in=[each.pk for each in below])
        others = may_organise.among(self.by, others)
        field: Any = self.fields["division_above"]
        field.queryset = others.filter(format__in=formats.beginning_with(lambda k: k.has_table))
        field.help_text = _(
            "Next season, promoted teams go up to it and its relegated ones come here."
        )
        field.error_messages["unique"] = _("That competition already has a division below it.")
        if not Format(own).last.is_for_play_off_places:
            del self.fields["play_off_places"]
        if own.division_above and not may_organise(self.by, own.division_above):
            del self.fields["division_above"]

    def clean_play_off_places(self) -> int:
        if self.cleaned_data["play_off_places"] == 1:
            raise forms.ValidationError(_("Play-offs need at least two teams."))
        return int(self.cleaned_data["play_off_places"])

    def clean(self) -> None:
        super().clean()
        own, given = self.instance, self.cleaned_data
        places = sum(given.get(name, 0) for name in ("promoted", "play_off_places", "relegated"))
        teams = own.entries.admitted().filter(replaced_by=None).count()
        if own.is_drawn and places > teams:
            text = _("These zones take %(places)s places, and there are only %(teams)s teams.")
            raise forms.ValidationError(text % {"places": places, "teams": teams})
