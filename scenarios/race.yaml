# Four attempts start concurrently from the same head. The gate evaluates each, and the best accepted one wins.
# Needs no API key: the model's replies come from a script. Remove `script` to use a real model.
goal: Make the failing tests of the bill splitter pass.
repo: demo/project
gate: python -m pytest -q
attempts: 4
script: race/replies.yaml
