"""Makes `**keywords: Unpack[...]` show one by one in Shift+Tab, as it does in an editor."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar, get_args

from askcard.model.held import UNSET

Function = TypeVar("Function", bound=Callable[..., Any])


def keywords_spelt_out(function: Function) -> Function:
    signature = inspect.signature(function)
    *named, rest = signature.parameters.values()
    (keywords,) = get_args(rest.annotation)
    spelt = [
        inspect.Parameter(name, rest.KEYWORD_ONLY, default=UNSET, annotation=annotation)
        for name, annotation in keywords.__annotations__.items()
    ]
    vars(function)["__signature__"] = signature.replace(parameters=[*named, *spelt, rest])
    return function
