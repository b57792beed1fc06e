"""One folder for each paper: its declaration, schema, published values, analyses and figures."""
