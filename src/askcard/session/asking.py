"""`ask` and `confirm`, written once for a Session and for the package's own functions."""

from typing import Any

from typing_extensions import Unpack

from askcard.errors import InvalidRequest
from askcard.model import Response
from askcard.model.base import brief
from askcard.session.approving import ApprovalMethods
from askcard.session.arguments import Askable, Keywords, Options, read_arguments
from askcard.session.choosing import DataMethods
from askcard.session.turn import Turn


class AskMethods(DataMethods, ApprovalMethods):
    def ask(
        self,
        what: Askable,
        *,
        options: Options = None,
        timeout: float | None = None,
        **keywords: Unpack[Keywords],
    ) -> Response:
        """Show a question card, wait for the person, and return their response.

        `what` is an agent's Markdown message, a Question, a Request, a list of questions, or the
        arguments of the `ask_user` tool. Any Question keyword, `options` included, turns parsing
        off: the string is then asked as it is. `timeout` is in seconds; without it the wait has
        no limit.

        Question keywords: multi, allow_several, allow_custom, required, type, min, max, min_length,
        max_length, min_picks, max_picks, format, note, header, id. For parsing: strict, scope. For
        replay: key, refresh, replay. For `Response.text`: text_header, keep_skipped. For the look:
        raised, stable_position, layout ("pages" or "table"), and show (your own objects to display
        above the question).

        Raises InvalidRequest for questions that cannot be shown, CannotAsk where nobody can answer.
        """
        return self._question(what, options=options, timeout=timeout, **keywords).ask()

    async def ask_async(
        self,
        what: Askable,
        *,
        options: Options = None,
        timeout: float | None = None,
        **keywords: Unpack[Keywords],
    ) -> Response:
        """As `ask`, but other tasks go on meanwhile."""
        return await self._question(what, options=options, timeout=timeout, **keywords).ask_async()

    def confirm(
        self,
        text: str,
        *,
        note: str = "",
        show: object = None,
        timeout: float | None = None,
        key: str | None = None,
        refresh: bool = False,
    ) -> bool:
        """True only for an explicit Yes. It is never defaulted, and replayed only under a `key`."""
        turn = self._consent(text, note=note, show=show, timeout=timeout, key=key, refresh=refresh)
        return _is_yes(turn.ask())

    async def confirm_async(
        self,
        text: str,
        *,
        note: str = "",
        show: object = None,
        timeout: float | None = None,
        key: str | None = None,
        refresh: bool = False,
    ) -> bool:
        """As `confirm`, but other tasks go on meanwhile."""
        turn = self._consent(text, note=note, show=show, timeout=timeout, key=key, refresh=refresh)
        return _is_yes(await turn.ask_async())

    def _question(self, what: Askable, /, **keywords: Any) -> Turn:
        return Turn(self.shared, *read_arguments(what, **keywords))

    def _consent(self, text: str, **keywords: Any) -> Turn:
        if not isinstance(text, str):
            raise InvalidRequest(f"text: must be a string, got {brief(text)}")
        arguments = read_arguments(text, options=["Yes", "No"], allow_custom=False, **keywords)
        return Turn(self.shared, *arguments, kind="consent")


def _is_yes(response: Response) -> bool:
    answer = response.answers[0]
    return answer.status == "answered" and answer.selected == ("Yes",)
