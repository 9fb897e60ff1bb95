"""A scenario's own rules, as data that both drivers play: its events and its standing orders."""
