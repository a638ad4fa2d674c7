"""Private: the live referee. It may change in any release."""
