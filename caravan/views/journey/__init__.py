"""One journey's log, told for a terminal, for Markdown or as a page."""
