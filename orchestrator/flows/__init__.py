"""Flows decide what a run does next. They are pure functions of its history, with no Redis, git or clock.

A mode's `run_round` reads as if it ran a whole round. `require_result` returns a step's recorded result, or raises
StepsPending; the function is then called again from the start when that step has finished.
"""
