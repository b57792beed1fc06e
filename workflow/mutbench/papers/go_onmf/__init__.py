"""The GO-ONMF paper."""
