"""The functional-mutations paper."""
