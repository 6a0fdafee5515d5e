"""The directories in which steps work, and the user's repository."""
