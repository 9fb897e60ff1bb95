"""Going on from a dawn in a log, under today's rules and with changes made at the table."""
