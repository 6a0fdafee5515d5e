# Runs each issue that gets the label `agent`, and opens its pull request. docs/forges.md explains the set-up.
name: Run labelled issues

on:
  issues:
    types: [labeled]
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  checks: read
  contents: write
  issues: write
  pull-requests: write
  statuses: read

jobs:
  watch:
    if: github.event_name != 'issues' || github.event.label.name == 'agent'
    # Jobs share no Redis, so two at once would run the same issue.
    concurrency: orchestrator-issues
    runs-on: ubuntu-latest
    timeout-minutes: 350
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - id: python
        uses: actions/setup-python@v7
        with:
          python-version: "3.14"
          update-environment: false
      - name: Install the orchestrator
        env:
          PYTHON: ${{ steps.python.outputs.python-path }}
          SOURCE: ${{ vars.ORCHESTRATOR_SOURCE }}
        run: pipx install --python "$PYTHON" "$SOURCE"
      - name: Allow the sandbox's user namespaces
        run: sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
      - name: Run and publish the issues
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          GH_TOKEN: ${{ github.token }}
        run: orchestrator watch-issues issues.yaml --label agent --once
