"""Runs steps on a worker: executes a claimed step, stores its result, and schedules the run's next steps."""
