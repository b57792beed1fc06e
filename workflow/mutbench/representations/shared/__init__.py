"""The steps that several representations share."""
