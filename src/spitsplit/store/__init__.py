"""Private: tables, matches and players in SQLite or PostgreSQL. Not for use outside spitsplit."""
