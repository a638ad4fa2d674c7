"""Private: what a match shows about its players. It may change in any release."""
