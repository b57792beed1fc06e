"""The tables of the GO-ONMF paper."""
