# Needs no API key: the model's replies come from a script, and the run works on a scratch copy of `repo`.
goal: Make the bill splitter hand out every cent.
repo: demo/project
gate: python -m pytest -q
script: demo/replies.yaml
