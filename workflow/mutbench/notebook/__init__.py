"""The benchmark inside one Python process, as in a notebook."""
