# The innovator searches for a better approach, and the builder implements it to reach the benchmark's target.
# Needs no API key: the replies and search results come from a script. Remove `script` to use a real model.
goal: Find the clashes in a calendar with far fewer comparisons.
repo: team-innovation/project
mode: team
gate:
  - test: python -m pytest -q
  - benchmark: python bench.py
    metric: comparisons
    better: lower
    target: 10000
rounds: 5
script: team-innovation/replies.yaml
