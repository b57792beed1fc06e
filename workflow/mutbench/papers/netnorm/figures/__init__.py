"""The figures of the NetNorM paper."""
