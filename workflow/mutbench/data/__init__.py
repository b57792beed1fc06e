"""Cohorts, networks, ontologies and gene sets, and ways to pool, randomise and simulate them."""
