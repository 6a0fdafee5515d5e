"""Pinning: the files that evaluate a candidate are restored from the base commit before a check runs."""
