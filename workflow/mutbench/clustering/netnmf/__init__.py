"""Network-regularised NMF and its solver."""
