from typing import Any, cast

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import QueryDict


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class EditForm(forms.BaseForm):
    """A form that may have been open for a while, and must not undo what others did meanwhile."""

    def remember_what_is_shown(self) -> None:
        """To be called once the fields are there."""
        self.was_shown = any(name.startswith("initial-") for name in self.data)
        for field in self.fields.values():
            field.show_hidden_initial = self.was_shown or not self.is_bound
        if self.was_shown:
            # An empty list sends nothing, and Django would show it again as what was just ticked.
            self.data = sent = cast(QueryDict, self.data).copy()
            for name in self.fields:
                sent.setlistdefault(self.add_initial_prefix(name))

    def edited(self) -> set[str]:
        return set(self.changed_data if self.was_shown else self.fields)


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__(attrs, format="%Y-%m-%d")


class TimeInput(forms.TimeInput):
    input_type = "time"

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__(attrs, format="%H:%M")


class DateTimeInput(forms.DateTimeInput):
    input_type = "datetime-local"

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__(attrs, format="%Y-%m-%dT%H:%M")
