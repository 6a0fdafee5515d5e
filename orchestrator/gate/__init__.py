"""The gate: runs the checks on a commit, and compares it with its parent."""
