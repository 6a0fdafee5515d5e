# The scripted agent always increases the largest coin by one cent. From 17, the metric is worse three times before
# it improves: `--mode solo` stalls at the local optimum of 17, and evolve mode reaches 22.
# Needs no API key: the model's replies come from a script. Remove `script` to use a real model.
goal: Choose four coins so that change for 1 to 99 cents takes as few coins as possible.
repo: evolve/project
mode: evolve
gate:
  - test: python -m unittest
  - benchmark: python bench.py
    metric: coins
    better: lower
rounds: 6
script: evolve/replies.yaml
