"""The tables of the SCN paper."""
