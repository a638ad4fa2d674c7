"""A piece of advice, in a form that the page can put in any language."""

from typing import Any

from msgspec import Struct

from ..rules import Action


class Hint(Struct, frozen=True):
    """What to do, if anything, and why. `params` fill the gaps in the text `hint.REASON`."""

    action: Action | None
    reason: str
    params: dict[str, Any] = {}
