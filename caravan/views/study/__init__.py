"""What many journeys showed: verdicts, tables, plots and pages."""
