"""The tables of the functional-mutations paper."""
