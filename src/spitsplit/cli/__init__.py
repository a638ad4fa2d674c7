"""Private: the commands. Only their documented flags and output are public."""
