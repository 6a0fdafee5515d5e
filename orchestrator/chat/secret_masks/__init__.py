"""Hides the secret files that git tracks from commands, in the working tree and among git's objects."""
