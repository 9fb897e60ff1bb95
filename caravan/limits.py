"""Limits on the size of a job. Those on single numbers are with their kinds, in `rules.amounts`."""

MEGABYTE = 1_000_000

SCENARIO_BYTES = 2 * MEGABYTE
SHEET_BYTES = 20 * MEGABYTE
WORKBOOK_CELLS = 5_000_000
LOG_BYTES = 500 * MEGABYTE
NESTING = 16
TEXT_CHARACTERS = 10_000

LEGS = 10_000
EVENTS = 36_500
UNDATED_EVENTS = 500
ORDERS = 100
NUMBERS = 1_000
FORMULA_CHARACTERS = 500
ENCOUNTERS = 1_000
KINDS = 100  # of terrain, animal, vehicle, boat, weather and climate
MONTHS = 100
DICE = 100
HEXES = 250_000
WAY_HEXES = 10_000_000  # a map's hexes, times its different destinations

PLANS = 10_000
RUNS = 10_000_000
WORKERS = 1_024
SEED = 2**63 - 1
JOURNEY = 10**12
