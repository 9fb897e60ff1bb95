"""What the user wrote: files and overrides, read strictly, and built into a `World`."""
