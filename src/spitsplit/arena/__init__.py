"""Private: bots at real tables in virtual time. It may change in any release."""
