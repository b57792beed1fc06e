"""The project's own tests, and the sentences that they support."""
