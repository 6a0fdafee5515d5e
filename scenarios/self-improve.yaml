# Runs orchestrator on its own code. Needs an API key, and a git checkout in which you have run `scripts/install dev`.
goal: |
  After every step a worker reads the run's rounds and asks its flow for the next move. Make that faster on long
  runs, as benchmarks/flows.py measures it. Behaviour stays the same, flows stay pure, and the code stays easy to read.
repo: ..
mode: evolve
rounds: 10
gate:
  - test: .venv/bin/python -m pytest -q tests/flows tests/steps/test_prompts.py
  - command: .venv/bin/ruff check orchestrator/flows
  - benchmark: .venv/bin/python -m benchmarks.flows
    metric: milliseconds
    better: lower
# Protects every file except the flows and their tests.
protect: ["*", "!orchestrator/flows/*.py", "!tests/flows/*.py"]
budget: {usd: 10}
