# Three tasks become three commits on one branch. Two of them conflict, and the one that finishes later repairs that.
# Needs no API key: the model's replies come from a script. Remove `script` to use a real model.
repo: backlog/project
gate: python -m pytest -q
tasks:
  - id: miles
    goal: Add miles (mi) as a unit.
  - id: feet
    goal: Add feet (ft) as a unit.
  - id: readme
    goal: List the units in the README.
    after: [miles, feet]
script: backlog/replies.yaml
