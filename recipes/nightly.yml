# Runs the goal or the backlog in nightly.yaml, and opens its pull request. docs/forges.md explains the set-up.
name: Nightly run

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: write

jobs:
  run:
    concurrency: orchestrator-nightly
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
      - id: submit
        name: Run the scenario
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        run: orchestrator submit nightly.yaml --ref HEAD
      - name: Publish the result, as a draft unless it has succeeded
        if: ${{ !cancelled() && steps.submit.outcome != 'skipped' }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: orchestrator publish last
