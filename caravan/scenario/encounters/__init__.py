"""Encounter tables as books and notes print them, turned into weighted rows."""
