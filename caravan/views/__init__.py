"""Words, tables, charts and pages. Views return or write what they make; only `cli` prints."""
