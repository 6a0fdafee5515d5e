"""The worker's side of a sandbox's private network."""
