"""The figures of the functional-mutations paper."""
