"""Array types, vector lanes and the other numerical tools that kernels share."""
