"""Bots that people write themselves, named `my_module:MyBot` on a command line."""
