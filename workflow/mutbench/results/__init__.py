"""How analyses declare, gather and choose among the results of jobs."""
