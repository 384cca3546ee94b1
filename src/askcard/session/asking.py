"""`ask` and `confirm`, written once for a Session and for the package's own functions."""

from typing import Any

from typing_extensions import Unpack

from askcard.model import Response
from askcard.model.base import brief
from askcard.model.errors import InvalidRequest
from askcard.session.approving import ApprovalMethods
from askcard.session.arguments import Askable, Keywords, Options, read_arguments
from askcard.session.choosing import DataMethods
from askcard.session.signatures import keywords_spelt_out
from askcard.session.turn import Turn


class AskMethods(DataMethods, ApprovalMethods):
    @keywords_spelt_out
    def ask(
        self,
        what: Askable,
        *,
        options: Options = None,
        timeout: float | None = None,
        **keywords: Unpack[Keywords],
    ) -> Response:
        """Show a question card, wait for the person, and return their response.

        Args:
            what: An agent's Markdown message, a Question, a Request, a list of questions, or the
                arguments of the `ask_user` tool.
            options: With this or any other keyword of a Question, a string is asked as it is and
                not parsed. Those are multi, allow_several, allow_custom, required, type, min, max,
                min_length, max_length, min_picks, max_picks, format, note, header and id.
            timeout: Seconds to wait; without it there is no limit.
            show: Your own objects, such as a table or a figure, to display above the question.
            layout: "pages" or "table", for a round whose questions share their options.
            strict, scope: How a message is parsed, as for `parse`.
            key: Names the decision in the answer log, so that it replays through a rewording.
            refresh: Ask again although the log has an answer.
            replay: False leaves the log out of it.
            text_header: Put first in `Response.text`.
            keep_skipped: False leaves skipped questions out of `Response.text`.
            raised, stable_position: The card's look, instead of the session's.

        Raises:
            InvalidRequest: The questions cannot be shown.
            CannotAsk: Nobody can answer here.

        Example:
            >>> from askcard import Session
            >>> session = Session(answerer=lambda request: "Postgres")
            >>> print(session.ask("Which store?\\n\\nA. SQLite\\nB. Postgres").text)
            1. Which store?
               - Option B: Postgres
        """
        return self._question(what, options=options, timeout=timeout, **keywords).ask()

    @keywords_spelt_out
    async def ask_async(
        self,
        what: Askable,
        *,
        options: Options = None,
        timeout: float | None = None,
        **keywords: Unpack[Keywords],
    ) -> Response:
        """As `ask`, with the same arguments, but other tasks go on meanwhile.

        Example:
            >>> import asyncio, askcard
            >>> session = askcard.Session(answerer=lambda request: "2026")
            >>> asyncio.run(session.ask_async("Which year?", type=int)).value
            2026
        """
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
        """Ask yes or no. True only for an explicit Yes, which is never a default.

        Args:
            text: The question, in Markdown.
            note: Background, shown below it.
            key: Only with a key is the answer replayed, and then only for the very same words.
            show, timeout, refresh: As for `ask`.

        Example:
            >>> from askcard import Session
            >>> Session(answerer=lambda request: "skip").confirm("Overwrite sales.csv?")
            False
        """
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
        """As `confirm`, with the same arguments, but other tasks go on meanwhile.

        Example:
            >>> import asyncio, askcard
            >>> asyncio.run(askcard.Session(answerer=lambda _: "yes").confirm_async("Go on?"))
            True
        """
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
