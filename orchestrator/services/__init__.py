"""Connects to Redis, and manages the private Redis and workers that are used when there is no cluster."""
