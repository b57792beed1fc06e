"""The HOCUS paper."""
