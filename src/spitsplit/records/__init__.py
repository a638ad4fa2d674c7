"""Write, read and replay the records of matches.

Only the names in `__all__` are public. The others below are for the rest of this project.
"""

from ._model import Entry, Note, Player, RecordError
from ._read import read_record
from ._record import Record
from ._result import MatchResult

# isort: split
from ._lines import Malformed as Malformed
from ._lines import check_depth as check_depth
from ._lines import decode_entry as decode_entry
from ._lines import decode_header as decode_header
from ._lines import encode_entry as encode_entry
from ._lines import encode_header as encode_header
from ._model import Fault as Fault
from ._model import fault_of as fault_of
from ._model import is_own_bot as is_own_bot
from ._result import CLAIM as CLAIM
from ._result import STAND_IN as STAND_IN
from ._result import Ending as Ending
from ._result import Outcome as Outcome
from ._result import ResultReader as ResultReader
from ._result import result_of as result_of
from ._seeds import COMMIT as COMMIT
from ._seeds import REVEAL as REVEAL
from ._seeds import SHUFFLES as SHUFFLES
from ._seeds import SeededShuffler as SeededShuffler
from ._seeds import commitment_to as commitment_to

__all__ = ["Entry", "MatchResult", "Note", "Player", "Record", "RecordError", "read_record"]
