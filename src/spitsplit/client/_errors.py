"""What the client raises."""

from ..rules import SpitSplitError


class JoinError(SpitSplitError):
    """A link, server or table that can't be played at. The text says why."""


class NoAnswer(JoinError):
    """The server can't be reached, or can't answer just now. A later try may work."""


class Refused(JoinError):
    """The server said no, with one of the protocol's codes."""

    def __init__(self, code: str, why: str) -> None:
        super().__init__(why)
        self.code = code
