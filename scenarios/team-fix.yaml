# A team fixes a bug. Its reviewer rejects an incorrect fix that passes the tests.
# Needs no API key: the replies and search results come from a script. Remove `script` to use a real model.
goal: Make the bill splitter hand out every cent.
repo: demo/project
mode: team
gate: python -m pytest -q
rounds: 5
script: team-fix/replies.yaml
