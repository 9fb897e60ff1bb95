"""Tables that people keep in other files, as the rows that a scenario would have."""
