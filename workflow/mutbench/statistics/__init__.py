"""Statistical tests and estimates, on plain arrays and tables."""
