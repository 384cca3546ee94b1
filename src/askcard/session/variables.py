"""The data that an agent may name. A name is looked up, and never evaluated."""

import itertools
import re
import sys
from collections.abc import Iterable, Mapping
from inspect import isclass, ismodule, isroutine
from typing import Any

from askcard.formats._tool import DESCRIPTION, description_with, schema
from askcard.model.base import brief
from askcard.model.errors import InvalidRequest
from askcard.model.secrets import is_secret_name
from askcard.text.capture import running_shell
from askcard.text.wording import counted

Named = Mapping[str, object] | Iterable[str] | bool | None

_MOST_LISTED = 50
# For the name of each table that a review has made, the name of the table that was reviewed.
_reviewed_from: dict[str, str] = {}
# By name, the id of the object that `add_to_notebook` has put there.
_added: dict[str, int] = {}


def notebook_namespace() -> dict[str, Any]:
    shell = running_shell()
    namespace: dict[str, Any] = shell.user_ns if shell else vars(sys.modules["__main__"])
    return namespace


class Variables:
    """`given` is a `variables=` argument. The object is false if that was left out.

    With `is_private`, an error does not tell the agent which names there are.
    """

    def __init__(self, given: Named, *, is_private: bool = False) -> None:
        # Text would pass for a list of names, and so would a table.
        is_text_or_table = isinstance(given, str | bytes) or hasattr(given, "shape")
        if is_text_or_table or not isinstance(given, Iterable | bool | None):
            raise _bad_argument(given)
        self.given = given if isinstance(given, Mapping | bool | None) else list(given)
        self._is_private = is_private
        if isinstance(self.given, Iterable) and not all(isinstance(n, str) for n in self.given):
            raise _bad_argument(given)

    def __bool__(self) -> bool:
        return self.given is not None and self.given is not False

    def tool_description(self) -> str:
        """That of `ask_user`."""
        return description_with(self.listing()) if self else DESCRIPTION

    def tool_schema(self) -> dict[str, Any]:
        return schema(with_data=bool(self))

    def look_up(self, key: str, name: object) -> Any:
        """`key` is the argument of the agent's call that holds `name`."""
        allowed = self._allowed()
        if isinstance(name, str) and name in allowed:
            return allowed[name]
        problem = f"{key}: must be the name of a variable, and "
        if isinstance(name, str) and name.isidentifier():
            problem += f"you have none named {brief(name)}."
        else:
            problem += f"no expression, got {brief(name)}."
        if not self._is_private:
            problem += f" You may name:\n{self.listing() or 'nothing so far'}"
        raise InvalidRequest(problem)

    def listing(self) -> str:
        """A line for each variable, with its type and shape. Not its columns, which may be data."""
        allowed = self._allowed()
        # Where not all fit, tables and lists come first.
        names = sorted(allowed, key=lambda name: not _shape_of(allowed[name]))
        lines = [
            f"- {name}: {type(allowed[name]).__name__}{_shape_of(allowed[name])}"
            for name in names[:_MOST_LISTED]
        ]
        if len(names) > _MOST_LISTED:
            lines.append(f"- and {len(names) - _MOST_LISTED:,} more")
        return "\n".join(lines)

    def put_reviewed(self, name: str, table: object) -> str:
        """Put the outcome of reviewing `name` in the notebook, under a free name. Returns that."""
        namespace, allowed = notebook_namespace(), self._allowed()
        stem = re.sub(r"[^\w]|^(?=\d)", "_", name) + "_reviewed"
        names = itertools.chain([stem], (f"{stem}_{number}" for number in itertools.count(2)))
        free = next(each for each in names if each not in namespace and each not in allowed)
        namespace[free], _reviewed_from[free] = table, name
        return free

    def add_to_notebook(self) -> None:
        """Make the names of a mapping usable in code. No variable of the person's is replaced."""
        if not isinstance(self.given, Mapping):
            return
        namespace = notebook_namespace()
        new = {n: v for n, v in self.given.items() if n not in namespace or namespace[n] is not v}
        for name in new:
            if not name.isidentifier():
                raise InvalidRequest(f"variables: code cannot use the name {brief(name)}")
            if name in namespace and _added.get(name) != id(namespace[name]):
                raise InvalidRequest(
                    f"variables: the notebook has another object named {name!r}, which the code "
                    f"would use. Choose a new name, or assign yours to `{name}` first."
                )
        namespace.update(new)
        _added.update({name: id(value) for name, value in new.items()})

    def _allowed(self) -> dict[str, Any]:
        namespace = dict(notebook_namespace())
        if isinstance(self.given, Mapping) and self.given is not notebook_namespace():
            allowed = dict(self.given)
        elif isinstance(self.given, list):
            allowed = {name: namespace[name] for name in self.given if name in namespace}
        else:
            allowed = _persons_variables(namespace) if self else {}
        for name, origin in list(_reviewed_from.items()):
            if origin in allowed and name in namespace:
                allowed.setdefault(name, namespace[name])
        return allowed


def _bad_argument(given: object) -> InvalidRequest:
    return InvalidRequest(
        'variables: must be a mapping such as {"df": df}, a list of names, or True, '
        f"got a {type(given).__name__}"
    )


def _persons_variables(namespace: dict[str, Any]) -> dict[str, Any]:
    """Without IPython's own, private and secret names, modules, classes and functions."""
    ipythons = getattr(running_shell(), "user_ns_hidden", {})
    return {
        name: value
        for name, value in namespace.items()
        if not (name.startswith("_") or is_secret_name(name))
        and not (name in ipythons and ipythons[name] is value)
        and not (ismodule(value) or isclass(value) or isroutine(value))
    }


def _shape_of(value: Any) -> str:
    if isinstance(value, list | tuple | set | frozenset | dict | range):
        return f", {counted(len(value), 'item')}"
    try:
        shape = value.shape if hasattr(type(value), "shape") else ()
    except Exception:  # as from a model that is not fitted yet
        return ""
    is_known = isinstance(shape, tuple) and shape and all(type(size) is int for size in shape)
    return f", shape {tuple(shape)}" if is_known else ""
