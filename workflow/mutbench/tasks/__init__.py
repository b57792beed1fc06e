"""Survival prediction and clustering as jobs: prepared files in, tidy rows out."""
