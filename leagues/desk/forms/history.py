import re
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from leagues.common.fields import LinesField, NameField
from leagues.models import Competition
from leagues.models.clubs import LONGEST_NAME

SEASON_AND_NAME = re.compile(r"\s*(\d{4}(?:\s*[-–/]\s*\d{2,4})?)\b[\s,;:–-]*(.*)")


class EarlierSeasonForm(forms.Form):
    def __init__(self, data: Any, candidates: QuerySet[Competition]) -> None:
        super().__init__(data)
        self.fields["earlier"] = forms.ModelChoiceField(candidates, label=_("The season before"))


class PastWinnersForm(forms.Form):
    winners = LinesField(
        label=_("Winners"), help_text=_("One a line: 1987-88, AS Cluny"), required=False
    )

    def clean_winners(self) -> list[tuple[str, str]]:
        names, winners = NameField(max_length=LONGEST_NAME), []
        for line in self.cleaned_data["winners"]:
            try:
                if (found := SEASON_AND_NAME.fullmatch(line)) is None or not found[2]:
                    raise forms.ValidationError(_("Write the year, and then the name."))
                winners.append((re.sub(r"\s", "", found[1]), names.clean(found[2])))
            except forms.ValidationError as error:
                raise forms.ValidationError(f"{line[:40]} — {error.messages[0]}") from None
        return winners
