"""Penalised Cox models and their solvers."""
