"""The players of the benchmarks that check fairness, and that nothing is lost."""

import logging

# These players are cut off on purpose, and by the dozen.
logging.getLogger("spitsplit.client").setLevel(logging.ERROR)
