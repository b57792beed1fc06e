"""The tables of the NetNorM paper."""
