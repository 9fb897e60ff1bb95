"""One journey on SimPy: its processes, and pausing, amending and verifying it."""
