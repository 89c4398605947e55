"""Renders common form widgets in Python, to the same HTML as Django's templates.

Those nest three deep, and a house rule's form has up to 160 fields. With them, `hub:change_rule grooves` takes 50 ms in
place of 28 ms (`benchmarks compare`, `pages`).
"""

from collections.abc import Callable, Mapping
from html import escape
from typing import Any

from django.utils.html import conditional_escape

Widget = Mapping[str, Any]  # as in the context of its template


def _text(value: Any) -> str:
    return conditional_escape(value) if hasattr(value, "__html__") else escape(str(value))


def _attributes(attrs: Mapping[str, object]) -> str:
    shown = ((escape(name), value) for name, value in attrs.items() if value is not False)
    return "".join(f" {name}" if value is True else f' {name}="{_text(value)}"' for name, value in shown)


def _input(widget: Widget) -> str:
    value = "" if widget["value"] is None else f' value="{_text(widget["value"])}"'
    return f'<input type="{widget["type"]}" name="{_text(widget["name"])}"{value}{_attributes(widget["attrs"])}>'


def _input_option(option: Widget) -> str:
    if not option.get("wrap_label"):
        return _input(option)
    attrs = {"for": option["attrs"].get("id") or False}
    return f"<label{_attributes(attrs)}>{_input(option)} {_text(option['label'])}</label>"


def _inputs(widget: Widget) -> str:
    groups = []
    for group, options, _ in widget["optgroups"]:
        inputs = "".join(f"<div>{_input_option(option)}</div>" for option in options)
        groups.append(f"<div><label>{_text(group)}</label>{inputs}</div>" if group else inputs)
    attrs = {name: widget["attrs"].get(name) or False for name in ("id", "class")}
    return f"<div{_attributes(attrs)}>{''.join(groups)}</div>"


def _option(option: Widget) -> str:
    return f'<option value="{_text(option["value"])}"{_attributes(option["attrs"])}>{_text(option["label"])}</option>'


def _select(widget: Widget) -> str:
    groups = []
    for group, options, _ in widget["optgroups"]:
        lines = "\n".join(map(_option, options))
        groups.append(f'<optgroup label="{_text(group)}">{lines}</optgroup>' if group else lines)
    lines = "\n".join(groups)
    return f'<select name="{_text(widget["name"])}"{_attributes(widget["attrs"])}>\n{lines}\n</select>'


_BY_NAME: dict[str, Callable[[Widget], str]] = {
    **dict.fromkeys(("text", "number", "hidden", "checkbox"), _input),
    **dict.fromkeys(("radio_option", "checkbox_option"), _input_option),
    **dict.fromkeys(("radio", "checkbox_select"), _inputs),
    "select": _select,
}
IN_PLACE_OF = {f"django/forms/widgets/{name}.html": render for name, render in _BY_NAME.items()}
