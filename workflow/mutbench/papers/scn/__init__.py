"""The SCN paper."""
