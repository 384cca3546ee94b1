"""An option, and the caller's own object that it stands for."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from functools import partial
from inspect import isroutine
from numbers import Real
from typing import TYPE_CHECKING, Any

from pydantic import PrivateAttr, StrictBool

from askcard.model.base import UNSET, FilledText, Frozen, Text, brief

PreviewMaker = Callable[[Any], object]


class Option(Frozen):
    """One thing a person can pick.

    Args:
        label: Its name, in Markdown.
        value: The object that it stands for. It stays in Python, and is never logged.
        literal: Show the label as plain text.
        description: What follows from picking it, as plain text.
        markdown_description: Read the description as Markdown.
        preview: What to show while it has the focus: Markdown, an object such as a data frame or
            a figure, or a function without arguments that makes one when it is needed.
        recommended: Give it a badge. It is not preselected.
        marker: The agent's own name for it, such as "B" or "2".

    Example:
        >>> Option("A quarter", value=0.25, recommended=True).value
        0.25
    """

    label: FilledText
    literal: StrictBool = False
    description: Text = ""
    markdown_description: StrictBool = False
    preview: Text = ""
    recommended: StrictBool = False
    marker: FilledText | None = None

    # These are not fields, so no dump, comparison or hash sees them, and no tool call can set them.
    _value: Any = PrivateAttr(UNSET)
    _make_preview: PreviewMaker | None = PrivateAttr(None)
    _is_numbered: bool = PrivateAttr(False)
    _whole_name: Any = PrivateAttr(UNSET)

    if TYPE_CHECKING:

        def __init__(
            self,
            label: str,
            *,
            value: object = ...,
            literal: bool = False,
            description: str = "",
            markdown_description: bool = False,
            preview: object = "",
            recommended: bool = False,
            marker: str | None = None,
        ) -> None: ...

    else:

        def __init__(self, /, *first: Any, **fields: Any) -> None:
            value, make_preview = UNSET, None
            if type(self) is Option:  # its subclasses read an agent's JSON
                value = fields.pop("value", UNSET)
                if not isinstance(fields.get("preview"), str | None):
                    make_preview = partial(_preview_of, fields.pop("preview"))
            super().__init__(*first, **fields)
            _private(self).update(_value=value, _make_preview=make_preview)

    @property
    def value(self) -> Any:
        """The object that it stands for. Without one, its label; of `name` in backticks, name."""
        if has_object(self):
            return self._value
        code = None if self.literal else re.fullmatch("`([^`]+)`", self.label.strip())
        return code[1] if code else self.label


def _private(option: Option) -> dict[str, Any]:
    """Its private attributes. Reading one by name costs 30 times as much, and lists are long."""
    private: Any = option.__pydantic_private__
    return private  # type: ignore[no-any-return]


def _preview_of(preview: Any, _value: object) -> object:
    return preview() if isroutine(preview) or isinstance(preview, partial) else preview


def has_object(option: Option) -> bool:
    return _private(option)["_value"] is not UNSET


def is_numbered(option: Option) -> bool:
    """Whether a number was added to its label, because another option has the same name."""
    return bool(_private(option)["_is_numbered"])


def left_out_of_label(option: Option) -> Any:
    """The text or the object that its label shows only a part of; UNSET if it shows all."""
    return _private(option)["_whole_name"]


def with_whole_name(option: Option, name: object) -> Option:
    copy = option.model_copy()
    _private(copy)["_whole_name"] = name
    return copy


def preview_maker(option: Option) -> PreviewMaker | None:
    """The function that makes its preview from its value, if it has one."""
    maker: PreviewMaker | None = _private(option)["_make_preview"]
    return maker


def with_preview_maker(option: Option, maker: PreviewMaker | None) -> Option:
    """A copy that uses `maker`, unless the option has a function of its own."""
    copy = option.model_copy()
    _private(copy)["_make_preview"] = preview_maker(option) or maker
    return copy


def as_option(given: object) -> object:
    """What pydantic can read as an Option. A number, a bool or an enum member keeps its value."""
    if isinstance(given, Option | dict):
        return given
    if type(given) is str:
        return Option(given, literal=True)
    if isinstance(given, str | Real) or type(given).__name__ in ("bool", "bool_"):  # numpy's too
        return Option(str(given), literal=True, value=given)
    if isinstance(given, Enum):
        return Option(given.name or str(given), literal=True, value=given)
    raise ValueError(
        f"must be a string or an Option, got {brief(given)}; "
        "for an object, use Option(label, value=...) or choose()"
    )


def are_plain_labels(things: Sequence[Any]) -> bool:
    are_strings = set(map(type, things)) <= {str}
    return are_strings and "".join(things).isprintable() and all(map(str.strip, things))


def literal_options(
    labels: Iterable[str], values: Iterable[Any], make_preview: PreviewMaker | None = None
) -> list[Option]:
    """Options for labels that are known to be valid, made as unpickling would make them.

    Validation would take most of the time that a long list needs to appear.
    """
    template = Option("?", literal=True)
    fields, fields_set, put = dict(template), {"label", "literal"}, object.__setattr__
    without_object = {**_private(template), "_make_preview": make_preview}
    options = []
    for label, value in zip(labels, values, strict=False):
        private = without_object if value is UNSET else {**without_object, "_value": value}
        option = object.__new__(Option)
        put(option, "__dict__", {**fields, "label": label})
        put(option, "__pydantic_fields_set__", fields_set)
        put(option, "__pydantic_extra__", None)
        put(option, "__pydantic_private__", private)
        options.append(option)
    return options


def with_twins_numbered(options: tuple[Option, ...]) -> tuple[Option, ...]:
    """Number the objects that share a name, since an answer is told and logged by its label."""
    uses = Counter(option.label.strip() for option in options)
    numbers = Counter[str]()

    def numbered(option: Option) -> Option:
        name = label = option.label.strip()
        if uses[name] == 1 or not has_object(option):
            return option
        while label in uses:
            numbers[name] += 1
            label = f"{name} ({numbers[name]})"
        copy = option.model_copy(update={"label": label})
        _private(copy)["_is_numbered"] = True
        return copy

    return tuple(map(numbered, options))
