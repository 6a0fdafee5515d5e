"""Starts a sprint's app, and drives a Chromium that can reach only that app."""
