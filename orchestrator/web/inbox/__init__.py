"""The inbox: the runs that need the user, grouped by what they need."""
