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
from leagues.spreadsheets.contents import Question
from leagues.spreadsheets.reading import MOST_QUESTIONS
from leagues.wording.labels import HEADINGS

ROWS_ON_SHOW = 4
ROWS_BESIDE_QUESTIONS = 7
COLUMNS = {column.value: HEADINGS[column] for column in Column}


class UploadForm(forms.Form):
    name = NameField(label=_("Name of the competition"), max_length=100)
    file = forms.FileField(
        label=_("A CSV, XLSX, XLS or ODS file"),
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
                _("Choose the columns of the home and away teams, the opponents or the clubs.")
            )
        return {
            "header": min(self.cleaned_data.get("header", 0), self.height) - 1,
            "columns": columns,
        }


class QuestionsForm(forms.Form):
    def __init__(self, data: Any, draft: Draft) -> None:
        super().__init__(data, use_required_attribute=False)
        asked = sorted(draft.reading.questions.values(), key=lambda each: bool(each.default))
        for question in asked[: MOST_QUESTIONS + 1]:
            self.fields[question.key] = _field_for(question, draft.reading.answer_to(question))
        # A question about one row quotes it. Any other needs the top of the sheet.
        first = max(draft.layout.header, 0) if draft.layout else 0
        rows = [row for row in draft.sheet.rows[first:] if any(row)][:ROWS_BESIDE_QUESTIONS]
        if all(each.topic in {"row", "second-clubs"} for each in asked):
            rows = []
        self.numbers = range(1, max(map(len, rows), default=0) + 1)
        self.sample = [["".join(row[n - 1 : n])[:30] for n in self.numbers] for row in rows]

    def answers(self) -> dict[str, str]:
        """Those that differ from what the page showed."""
        given = {key: self.cleaned_data[key] for key in self.changed_data}
        return {
            key: answer if isinstance(answer, str) else "\n".join(answer)
            for key, answer in given.items()
            if answer
        }


def _field_for(question: Question, answer: str) -> forms.Field:
    if question.pattern:
        is_a_year = question.topic == "season"
        return forms.RegexField(
            rf"^(?:{question.pattern})\Z",
            strip=True,
            label=question.text,
            initial=answer,
            required=False,
            widget=forms.TextInput({"inputmode": "numeric" if is_a_year else "text"}),
            error_messages={
                "invalid": _("Write the year in four figures.")
                if is_a_year
                else _("Write a name of up to 80 characters.")
            },
        )
    options: dict[str, Any] = {"label": question.text, "choices": list(question.choices.items())}
    if question.takes_several:
        return forms.MultipleChoiceField(
            **options, initial=answer.split("\n"), widget=forms.CheckboxSelectMultiple
        )
    return forms.ChoiceField(**options, initial=answer, required=False, widget=forms.RadioSelect)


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
