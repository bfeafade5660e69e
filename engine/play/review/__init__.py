"""Going over a finished match: what choices lost, what luck gave, and the worst mistakes."""
