"""The figures of the SCN paper."""
