# Needs Chromium but no API key: the model's replies come from a script, and the run works in a scratch directory.
goal: A reading list for one person. Books can be added, and then marked as read.
repo: sprint/shelf
mode: sprint
sprints: 2
script: sprint/replies.yaml
