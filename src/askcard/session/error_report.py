"""The traceback of approved code. A message may quote the data, which the model must not see."""

import builtins
import linecache
import re
import traceback

from askcard.model.errors import NotAnswered
from askcard.session.variables import notebook_namespace

_WORD = re.compile(r"\w+")
_QUOTED = re.compile(r"""((?<!\w)b?(?:'.*?'|".*?"|`.*?`)(?!\w))""", re.DOTALL)
_RAISES = re.compile(r"\b(?:raise|assert)\b")
_WITH_BARE_VALUES = (SyntaxError, SystemExit, StopIteration, Warning)
_HIDDEN = "…"
_HOW_TO_SEE = (
    f"Each {_HIDDEN} may be a value of the user's data. If you need one, print it from code."
)


def error_reports(error: BaseException, code: str) -> tuple[str, str]:
    """The traceback of `error` for the person, and the one for the model that wrote `code`.

    Each has only the notebook's own lines, since a library's would bury them.
    """
    frames = traceback.walk_tb(error.__traceback__)
    own = ((frame, line) for frame, line in frames if frame.f_globals is notebook_namespace())
    stack = "".join(traceback.StackSummary.extract(own).format())
    if stack:
        stack = f"Traceback (most recent call last):\n{stack}"
    errors = [error]
    if error.__cause__ and str(error.__cause__) != str(error):
        errors.append(error.__cause__)
    known = code + stack
    if isinstance(error, NotAnswered) and error.response:
        known += error.response.message  # the person has said it to the model
    whole = stack + "Caused by ".join(map(_message, errors))
    safe = stack + "Caused by ".join(_without_values(each, known) for each in errors)
    return whole, safe if safe == whole else safe + _HOW_TO_SEE


def _message(error: BaseException) -> str:
    return "".join(traceback.format_exception_only(error))


def _without_values(error: BaseException, known: str) -> str:
    """The error's message, with only those words that are known to be no data.

    Those are the words of `known` and of the line that raised it, and the names of types. Outside
    quotes they are also the words in the libraries' source, and any word in a message of Python's
    own, since that puts every value in quotes.
    """
    kind, places = type(error), list(traceback.walk_tb(error.__traceback__))
    frames = [frame for frame, _ in places]
    last_line = linecache.getline(frames[-1].f_code.co_filename, places[-1][1]) if places else ""
    names = set(_WORD.findall(f"{known} {last_line} {kind.__module__} {kind.__qualname__}"))
    names.update(type(value).__name__ for frame in frames for value in [*frame.f_locals.values()])
    names.update(vars(builtins), ["NoneType"])
    if isinstance(error, AttributeError):
        # For "Did you mean". Only the class's names count: a Series has its labels as attributes.
        names.update(dir(type(error.obj)))
    files = {f.f_code.co_filename for f in frames if f.f_globals is not notebook_namespace()}
    prose = set(_WORD.findall("".join(line for file in files for line in linecache.getlines(file))))
    is_plain_kind = kind.__module__ == "builtins" and not isinstance(error, _WITH_BARE_VALUES)
    is_pythons = is_plain_kind and last_line and not _RAISES.search(last_line)

    def kept(word: str, *, is_quoted: bool) -> str:
        is_prose = word.isalpha() and not is_quoted and (is_pythons or word in prose)
        return word if word in names or is_prose else _HIDDEN

    pieces = _QUOTED.split(_message(error))  # every second one is in quotes
    for at, piece in enumerate(pieces):
        words = re.split(r"(\w+)", piece)
        words[1::2] = [kept(word, is_quoted=at % 2 == 1) for word in words[1::2]]
        pieces[at] = "".join(words)
    return "".join(pieces)
