"""The game: plain functions over a `World` and a `State`, which tell what happens as events.

SimPy calls these functions as Python, and numba compiles the very same ones. So a rule uses
numbers, comparisons and loops over `range`, but no dicts, new lists, strings or generators, and no
arithmetic beyond + - * / and sqrt, on which all machines agree to the bit.
"""

import time

# A rule file that is newer than this is not the one in memory, and must not name a compiled cache.
IMPORTED_AT = time.time()

# Raised whenever a seed would yield a different journey.
RULES_VERSION = 2
