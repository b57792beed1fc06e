"""Consensus NMF and its solver."""
