"""The figures of the verdicts."""
