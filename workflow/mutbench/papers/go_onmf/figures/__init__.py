"""The figures of the GO-ONMF paper."""
