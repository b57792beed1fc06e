"""The tables of the HOCUS paper."""
