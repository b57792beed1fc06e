"""The figures of the HOCUS paper."""
