"""From checked settings to the `World` and the `State` that the rules play on."""
