"""Many journeys at once: the same rules, compiled. The only package that knows numba."""
