"""The tables, verdicts and figures of every study, whichever papers it follows."""
