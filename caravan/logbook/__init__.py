"""The log: writing it as a journey goes, and reading it back. Knows no SimPy."""

# Raised when a log's lines change so that an older release could not read them.
FORMAT = 2
