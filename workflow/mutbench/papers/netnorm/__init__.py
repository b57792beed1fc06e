"""The NetNorM paper."""
