"""The agent's tools. See `base` for how one is defined, and `basic` for how to add one."""
