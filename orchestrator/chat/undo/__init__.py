"""Checkpoints of the working directory, from which `/undo` restores what a message has changed."""
