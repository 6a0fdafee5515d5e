"""Provides workspaces with the commits before a run's base and with their tags. None of that is stored in Redis."""
