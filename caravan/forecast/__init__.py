"""What `check` works out, and the warnings. It runs journeys, and reads no file."""
