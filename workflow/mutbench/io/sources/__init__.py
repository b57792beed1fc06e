"""The catalogue of public files, and how they are fetched and checked."""
