"""The card games Spit, Speed and Split.

Public: the names in `__all__` here and in `spitsplit.rules`, `.records`, `.bots`, `.envs` and
`.client`. Everything else is private and may change in any release.
"""

from .rules import *  # noqa: F403
from .rules import __all__ as __all__
