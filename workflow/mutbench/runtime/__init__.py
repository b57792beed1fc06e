"""What a job needs around the science: its log, its progress and the user's own code."""
