# The benchmark generates new typos for each sample, so its metric is noisy. Round 1 does not affect the metric, and
# the gate rejects it despite the noise. Rounds 2 and 3 are real improvements, and round 3 reaches the target.
# Needs no API key: the model's replies come from a script. Remove `script` to use a real model.
goal: Make the spelling corrector mend at least 90% of typos.
repo: benchmark/project
gate:
  - test: python -m unittest
  - benchmark: python bench.py
    metric: recall
    better: higher
    target: 0.9
rounds: 5
script: benchmark/replies.yaml
