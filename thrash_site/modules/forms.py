from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.rulebook import Options
from campaigns.rulebook.modules import Module


class ModuleSettingsForm(forms.Form):
    """Those of a module's settings that are switches or whole numbers."""

    def __init__(self, data: QueryDict | None, module: Module, options: Options) -> None:
        super().__init__(data, prefix=module.id, initial=dict(options.settings_of(module.id)))
        shape = module.settings_shape
        for name, schema in shape.model_json_schema()["properties"].items():
            words = {"label": shape.model_fields[name].title, "help_text": schema.get("description", "")}
            if words["label"] and schema.get("type") == "boolean":
                self.fields[name] = forms.BooleanField(required=False, show_hidden_initial=True, **words)
            elif words["label"] and schema.get("type") == "integer":
                limits = {"min_value": schema["minimum"], "max_value": schema["maximum"]}
                self.fields[name] = forms.IntegerField(show_hidden_initial=True, **limits, **words)

    @property
    def changes(self) -> dict[str, Any]:
        """Only what the GM changed on this page, so that an old tab cannot undo newer settings."""
        return {name: self.cleaned_data[name] for name in self.changed_data}
