from typing import Any

from django import forms
from django.utils.formats import number_format
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from leagues.common.fields import NameField
from leagues.imports.services.uploads import Draft
from leagues.models import Competition, Upload
from leagues.rules.names import name_key
from leagues.spreadsheets import sheets
from leagues.spreadsheets.columns import ROWS_ABOVE_THE_HEADER, Column, Layout
from leagues.spreadsheets.reading import MOST_QUESTIONS
from leagues.wording.labels import HEADINGS

ROWS_ON_SHOW = 4
COLUMNS = {column.value: HEADINGS[column] for column in Column}


class UploadForm(forms.Form):
    name = NameField(label=_("Name of the competition"), max_length=100)
    file = forms.FileField(
        label=_("A CSV or XLSX file"),
        required=False,
        help_text=format_lazy(
            _("Up to {} MB and {} rows."),
            sheets.LARGEST_FILE // sheets.MEGABYTE,
            lazy(number_format, str)(sheets.MOST_ROWS, force_grouping=True),
        ),
    )
    pasted = forms.CharField(
        label=_("Or cells pasted from a spreadsheet"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6}),
    )
    listed = Competition._meta.get_field("listed").formfield(initial=False)

    def clean(self) -> dict[str, Any]:
        file, pasted = self.cleaned_data.get("file"), self.cleaned_data.get("pasted", "")
        if not self.errors and bool(file) == bool(pasted.strip()):
            raise forms.ValidationError(_("Choose a file or paste cells, but not both."))
        data = file.read(sheets.LARGEST_FILE + 1) if file else pasted.encode(errors="replace")
        return self.cleaned_data | {"data": data}


class SheetsForm(forms.Form):
    sheets = forms.MultipleChoiceField(
        label=_("Sheets to import"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one sheet.")},
    )

    def __init__(self, data: Any, draft: Draft, upload: Upload) -> None:
        self.names = draft.sheet_names
        ticked = [index for index, name in enumerate(self.names) if name not in upload.left_out]
        super().__init__(data if len(self.names) > 1 else None, initial={"sheets": ticked})
        self.fields["sheets"].choices = list(enumerate(self.names))  # type: ignore[attr-defined]

    def left_out(self) -> list[str]:
        ticked = {self.names[int(index)] for index in self.cleaned_data["sheets"]}
        return [name for name in self.names if name not in ticked]


class LayoutForm(forms.Form):
    """What each column holds."""

    header = forms.IntegerField(
        label=_("Row of the headings"),
        help_text=_("0 if there are none."),
        min_value=0,
        max_value=ROWS_ABOVE_THE_HEADER,
    )

    def __init__(self, data: Any, draft: Draft) -> None:
        header = draft.layout.header if draft.layout else -1
        super().__init__(data, initial={"header": header + 1})
        rows = [row for row in draft.sheet.rows[max(header, 0) :][:50] if any(row)][:ROWS_ON_SHOW]
        self.height = draft.height
        meaning = (
            {index: name for name, index in draft.layout.columns.items()} if draft.layout else {}
        )
        self.used = [
            i
            for i in range(max(map(len, rows), default=0))
            if any(any(row[i : i + 1]) for row in rows)
        ]
        self.sample = [[row[i][:30] if i < len(row) else "" for i in self.used] for row in rows]
        for index in self.used:
            label = _("Column %(number)s") % {"number": index + 1}
            self.fields[f"column_{index}"] = forms.ChoiceField(
                choices=[("", _("(ignored)")), *COLUMNS.items()],
                initial=meaning.get(index),
                required=False,
                widget=forms.Select({"aria-label": label}),
            )

    @property
    def selects(self) -> list[forms.BoundField]:
        return [self[f"column_{index}"] for index in self.used]

    def clean(self) -> dict[str, Any]:
        chosen = [(name, i) for i in self.used if (name := self.cleaned_data.get(f"column_{i}"))]
        columns = dict(chosen)
        if len(columns) < len(chosen):
            raise forms.ValidationError(_("Two columns cannot hold the same thing."))
        if not Layout(0, columns).is_usable:
            raise forms.ValidationError(
                _("Choose the columns of the home and away teams, or of the clubs.")
            )
        return {
            "header": min(self.cleaned_data.get("header", 0), self.height) - 1,
            "columns": columns,
        }


class QuestionsForm(forms.Form):
    def __init__(self, data: Any, draft: Draft) -> None:
        super().__init__(data, use_required_attribute=False)
        asked = sorted(draft.reading.questions, key=lambda question: bool(question.default))
        for question in asked[: MOST_QUESTIONS + 1]:
            self.fields[question.key] = forms.ChoiceField(
                label=question.text,
                choices=list(question.choices.items()),
                initial=draft.reading.answer_to(question),
                required=False,
                widget=forms.RadioSelect,
            )

    def answers(self) -> dict[str, str]:
        """Those that differ from what the page showed."""
        given = {key: answer for key, answer in self.cleaned_data.items() if answer}
        return {key: answer for key, answer in given.items() if key in self.changed_data}


class MergesForm(forms.Form):
    def __init__(self, data: Any, draft: Draft, upload: Upload) -> None:
        super().__init__(data)
        self.keys = {f"club_{index}": name_key(name) for index, name in enumerate(draft.doubles)}
        for field, (name, candidates) in zip(self.keys, draft.doubles.items(), strict=True):
            same = [(each, _("The same as %(club)s") % {"club": each}) for each in candidates]
            self.fields[field] = forms.ChoiceField(
                label=name,
                choices=[("", _("A club of its own")), *same],
                initial=upload.merges.get(name_key(name)),
                required=False,
            )

    def merges(self) -> dict[str, str]:
        return {self.keys[field]: name for field, name in self.cleaned_data.items() if name}
