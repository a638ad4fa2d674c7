"""Measurements against the speed and fairness targets: `make bench-NAME`."""
