canary result:
  caught: true
  files: [the-files]
  passed: true
  shown: [the-shown]
  unnoticed: true
chat journal line:
  aside: true
  entry:
    continued_step_id: the-continued_step_id
    core: the-required_text
    images:
    - {data: the-data, media_type: the-media_type}
    kind: said
    purpose: notes
    text: the-text
  prompt_state: {date: the-date, instructions: the-instructions, is_plan_mode: true, system_prompt: the-system_prompt}
check result:
  has_declared_changes: true
  hidden:
    files: [the-files]
    finished: true
    flaky: [the-flaky]
    has_other_error: true
    inferred_passes: [the-inferred_passes]
    meddlers: [the-runner_patchers]
    output: the-output
    overwritten: [the-overwritten]
    possible_reruns: [the-possible_reruns]
    report_error: the-report_error
    report_missing: true
    skips:
    - [the-skips, the-skips]
    status: 39
    tests: {key: skipped}
    timed_out: true
    tolerated_failures: [the-tolerated_failures]
  lenient: true
  own:
    files: [the-files]
    finished: true
    flaky: [the-flaky]
    has_other_error: true
    inferred_passes: [the-inferred_passes]
    meddlers: [the-runner_patchers]
    output: the-output
    overwritten: [the-overwritten]
    possible_reruns: [the-possible_reruns]
    report_error: the-report_error
    report_missing: true
    skips:
    - [the-skips, the-skips]
    status: 39
    tests: {key: skipped}
    timed_out: true
    tolerated_failures: [the-tolerated_failures]
  removed_new_tests: [the-removed_new_tests]
  restored:
    files: [the-files]
    finished: true
    flaky: [the-flaky]
    has_other_error: true
    inferred_passes: [the-inferred_passes]
    meddlers: [the-runner_patchers]
    output: the-output
    overwritten: [the-overwritten]
    possible_reruns: [the-possible_reruns]
    report_error: the-report_error
    report_missing: true
    skips:
    - [the-skips, the-skips]
    status: 39
    tests: {key: skipped}
    timed_out: true
    tolerated_failures: [the-tolerated_failures]
  sound: false
  unchecked: true
compaction entry:
  images:
  - {data: the-data, media_type: the-media_type}
  kind: compacted
  text: the-text
event:
  id: the-id
  images: [the-images]
  is_continuation: true
  kind: ended
  ok: false
  round_number: 42
  step: the-step
  text: the-text
  tool_name: the-tool_name
forge link: {number: 36, repository_id: the-repository_id}
model response:
  content:
  - {key: the-content}
  has_narration: true
  kind: replied
  model: the-model
  priced: false
  reduced_max_tokens: 48
  refusal_reason: the-refusal_reason
  stop_reason: the-stop_reason
  streamed: false
  usage: {cache_read_tokens: 47, cache_write_tokens: 48, input_tokens: 42, output_tokens: 43, usd: 33.0}
round:
  accepted: true
  archived:
  - commit: the-commit
    round: 35
    standing:
      checks:
      - failed: 36
        hidden_failed: 43
        kind: benchmark
        known_failures: 44
        line: the-line
        met: true
        metric: {higher_is_better: true, noise: 35.0, value: 35.0}
        passed: 36
        pins: [the-pins]
        skipped: 37
        unchecked: true
    summary: the-summary
    tree: the-tree
  assessment: {decision: continue, resume_count: 42}
  base_task_ids: [the-base_task_ids]
  batch:
  - commit: the-commit
    conflicts: [the-conflicts]
    task_id: the-task_id
    version: 37
  blocked: the-blocked
  candidate: the-candidate
  claimed: true
  closing_summary: the-closing_summary
  concerns:
  - {commit: the-commit, description: the-description, location: the-location, role: the-role, severity: low}
  crash: the-crash_reason
  declared_changes:
  - {path: the-path, reason: the-reason}
  delivered: the-delivered_commit
  done: true
  ever_met: true
  evidence:
    approved_items:
    - {description: the-description, kind: stale_ignored_files, path: the-path}
    changed_settings:
    - {path: the-path, reason: the-reason}
    changed_tests:
    - {class: rewritten, is_load_failure: true, name: the-name, path: the-path, reason: the-reason, test_count: 40}
    concerns: [the-concerns]
    diff_stat: {added: 35, files: 35, removed: 37}
    fail_to_pass: [the-fail_to_pass]
    fail_to_pass_count: 48
    has_own_tests: true
    load_failures: [the-load_failures]
    new_dependencies: [the-new_dependencies]
    newly_met_checks: [the-newly_met_checks]
    remaining_failures: [the-remaining_failures]
    removed_new_tests: [the-removed_new_tests]
    review: {behavior_change: false, summary: the-summary, verdict: fail}
    skipped_new_tests: [the-skipped_new_tests]
    stale_files: [the-stale_files]
  findings:
  - {commit: the-commit, description: the-description, location: the-location, role: the-role, severity: low}
  gain: true
  gate_revision: 43
  head: the-head
  inherited_evidence:
    approved_items:
    - {description: the-description, kind: stale_ignored_files, path: the-path}
    changed_settings:
    - {path: the-path, reason: the-reason}
    changed_tests:
    - {class: rewritten, is_load_failure: true, name: the-name, path: the-path, reason: the-reason, test_count: 40}
    concerns: [the-concerns]
    diff_stat: {added: 35, files: 35, removed: 37}
    fail_to_pass: [the-fail_to_pass]
    fail_to_pass_count: 48
    has_own_tests: true
    load_failures: [the-load_failures]
    new_dependencies: [the-new_dependencies]
    newly_met_checks: [the-newly_met_checks]
    remaining_failures: [the-remaining_failures]
    removed_new_tests: [the-removed_new_tests]
    review: {behavior_change: false, summary: the-summary, verdict: fail}
    skipped_new_tests: [the-skipped_new_tests]
    stale_files: [the-stale_files]
  is_rebase: true
  is_remeasurement: true
  measured:
    checks:
    - failed: 36
      hidden_failed: 43
      kind: benchmark
      known_failures: 44
      line: the-line
      met: true
      metric: {higher_is_better: true, noise: 35.0, value: 35.0}
      passed: 36
      pins: [the-pins]
      skipped: 37
      unchecked: true
  notes_step_ids: [the-notes_step_ids]
  number: 36
  parent: the-parent
  proposals: [the-proposals]
  reason: the-reason
  repaired_round: 44
  review_items:
  - {description: the-description, kind: stale_ignored_files, path: the-path}
  standing:
    checks:
    - failed: 36
      hidden_failed: 43
      kind: benchmark
      known_failures: 44
      line: the-line
      met: true
      metric: {higher_is_better: true, noise: 35.0, value: 35.0}
      passed: 36
      pins: [the-pins]
      skipped: 37
      unchecked: true
  steps: [the-steps]
  summary: the-summary
  unproven: true
run summary:
  backlog: the-backlog
  branch: the-branch
  earlier_goals: [the-earlier_goals]
  goal: the-goal
  mode: the-mode
  repo: the-repo
  review_off: true
  scripted: true
  task_count: 40
  unverified: true
search result:
  angle: the-angle
  date: the-date
  links:
  - {text: the-text, title: the-title, url: the-url}
  query: the-query
  summary: the-summary
spec:
  branch_name: the-branch_name
  earlier_goals: [the-earlier_goals]
  earlier_sprint_count: 50
  finished_commit: the-finished_commit
  gate_revision: 43
  goal_after: 46
  has_evidence_rules: true
  id: the-id
  later_bases:
  - {commit: the-commit, upstream_commit: the-upstream_commit}
  origin:
    activated: [the-path_entries]
    author: [the-author, the-author]
    base: the-base
    boundary: the-boundary
    checkout_differences: [the-checkout_differences]
    dependencies: [the-dependencies]
    excludes: the-excludes
    filters:
      local_rules: the-local_rules
      names: [the-names]
      private_files: [the-private_files]
      program_paths: [the-program_paths]
      stored_base: the-stored_base
    folder: the-subdirectory
    home: the-home_id
    ignored_paths: [the-ignored_paths]
    is_url: true
    location: the-location
    pre_commit_hook: the-pre_commit_hook
    secret_paths: [the-secret_paths]
    submodules: the-submodules
  rebase:
    after_round: 41
    earlier_tests: [the-earlier_tests]
    is_done: true
    merge_base: the-merge_base
    source_commit: the-source_commit
  regate: true
  resumed_after: 49
  resumes: 42
  retry_resume_count: 48
  roles:
    key:
      description: the-description
      effort: high
      mcp: [the-mcp]
      model: light
      model_name: the-model_name
      must_search: true
      name: the-name
      never: [the-never]
      only: [the-only]
      prompt: the-prompt
      result: [start]
      team: true
      tools: [The-tools]
      verdicts: [fail]
  scenario:
    app: {start: the-start, timeout: 37.0}
    attempts: 38
    budget: {is_usd_explicit: true, time: 34.0, tokens: 36, usd: 33.0}
    editable: [the-editable]
    gate:
    - {benchmark: null, better: null, command: null, hidden: /hidden, junit: report.xml, metric: null, target: null, test: pytest, timeout: 7.0}
    - {benchmark: null, better: null, command: lint, hidden: null, junit: null, metric: null, target: null, test: null, timeout: 8.0}
    - {benchmark: bench, better: higher, command: null, hidden: null, junit: null, metric: score, target: 2.5, test: null, timeout: 9.0}
    goal: the-goal
    known_failures: [the-known_failures]
    mcp: [the-mcp]
    mode: evolve
    models:
      key:
        effort: high
        fallback: {effort: null, fallback: null, model: the-fallback, provider: null}
        model: the-model
        provider: the-provider
    parallel: 8
    protect: [the-protect]
    ref: the-ref
    repo: the-repo
    review: false
    rounds: 36
    runner: claude-code
    sandbox:
      env: [the-env]
      memory: 8000000000
      network: [example.com]
      ports: [35]
      processes: 39
      read: [the-read]
      sockets: [the-sockets]
      write: [the-write]
    script: the-script
    search: false
    setup: the-setup
    sprints: 37
    tasks: []
  script:
  - attempt: 37
    role: the-role
    round: 35
    task: the-task
    turns:
    - calls:
      - key: {key: the-calls}
      say: the-say
  task:
    backlog_id: the-backlog_id
    position: 38
    prerequisite_goals: [the-prerequisite_goals]
    task_id: the-task_id
  user_commit: the-user_commit
step result:
  base_verdict:
    accepted: true
    evidence:
      approved_items:
      - {description: the-description, kind: stale_ignored_files, path: the-path}
      changed_settings:
      - {path: the-path, reason: the-reason}
      changed_tests:
      - {class: rewritten, is_load_failure: true, name: the-name, path: the-path, reason: the-reason, test_count: 40}
      concerns: [the-concerns]
      diff_stat: {added: 35, files: 35, removed: 37}
      fail_to_pass: [the-fail_to_pass]
      fail_to_pass_count: 48
      has_own_tests: true
      load_failures: [the-load_failures]
      new_dependencies: [the-new_dependencies]
      newly_met_checks: [the-newly_met_checks]
      remaining_failures: [the-remaining_failures]
      removed_new_tests: [the-removed_new_tests]
      review: {behavior_change: false, summary: the-summary, verdict: fail}
      skipped_new_tests: [the-skipped_new_tests]
      stale_files: [the-stale_files]
    gain: true
    gained: [the-newly_passing_tests]
    lost: [the-regressed_tests]
    notes: [the-notes]
    output: the-output
    reason: the-reason
    standing:
      checks:
      - failed: 36
        hidden_failed: 43
        kind: benchmark
        known_failures: 44
        line: the-line
        met: true
        metric: {higher_is_better: true, noise: 35.0, value: 35.0}
        passed: 36
        pins: [the-pins]
        skipped: 37
        unchecked: true
    unproven: true
    viable: false
  batch:
  - commit: the-commit
    conflicts: [the-conflicts]
    task_id: the-task_id
    version: 37
  change: {added: 35, files: 35, removed: 37}
  commit: the-commit
  crashed: true
  notes: the-notes
  problem: the-error_message
  report:
    behavior_change: false
    blocked: the-blocked
    done: true
    findings:
    - {commit: the-commit, description: the-description, location: the-location, role: the-role, severity: low}
    proposals: [the-proposals]
    repair: true
    resolved: [38]
    setup: the-setup
    start: the-start
    steps:
    - {role: the-role, task: the-task}
    summary: the-summary
    test_changes:
    - {path: the-path, reason: the-reason}
    verdict: fail
  step:
    after: [the-previous_step_ids]
    attempt: 37
    batch:
    - commit: the-commit
      conflicts: [the-conflicts]
      task_id: the-task_id
      version: 37
    declared_changes:
    - {path: the-path, reason: the-reason}
    index: 35
    parent: the-parent
    repaired_round: 44
    role: the-role
    round: 35
    start: the-start_commit
    task: the-task
  tree: the-tree
  verdict:
    accepted: true
    evidence:
      approved_items:
      - {description: the-description, kind: stale_ignored_files, path: the-path}
      changed_settings:
      - {path: the-path, reason: the-reason}
      changed_tests:
      - {class: rewritten, is_load_failure: true, name: the-name, path: the-path, reason: the-reason, test_count: 40}
      concerns: [the-concerns]
      diff_stat: {added: 35, files: 35, removed: 37}
      fail_to_pass: [the-fail_to_pass]
      fail_to_pass_count: 48
      has_own_tests: true
      load_failures: [the-load_failures]
      new_dependencies: [the-new_dependencies]
      newly_met_checks: [the-newly_met_checks]
      remaining_failures: [the-remaining_failures]
      removed_new_tests: [the-removed_new_tests]
      review: {behavior_change: false, summary: the-summary, verdict: fail}
      skipped_new_tests: [the-skipped_new_tests]
      stale_files: [the-stale_files]
    gain: true
    gained: [the-newly_passing_tests]
    lost: [the-regressed_tests]
    notes: [the-notes]
    output: the-output
    reason: the-reason
    standing:
      checks:
      - failed: 36
        hidden_failed: 43
        kind: benchmark
        known_failures: 44
        line: the-line
        met: true
        metric: {higher_is_better: true, noise: 35.0, value: 35.0}
        passed: 36
        pins: [the-pins]
        skipped: 37
        unchecked: true
    unproven: true
    viable: false
task:
  after: [the-after]
  attempts: 38
  budget: {is_usd_explicit: true, time: 34.0, tokens: 36, usd: 33.0}
  editable: [the-editable]
  goal: the-goal
  id: the-id
  mode: team
  models:
    key:
      effort: high
      fallback: {effort: null, fallback: null, model: the-fallback, provider: null}
      model: the-model
      provider: the-provider
  rounds: 36
tool result:
  call: the-call_id
  failed: true
  images:
  - {data: the-data, media_type: the-media_type}
  instructions: {key: the-instructions}
  kind: returned
  may_have_written: true
  report:
    behavior_change: false
    blocked: the-blocked
    done: true
    findings:
    - {commit: the-commit, description: the-description, location: the-location, role: the-role, severity: low}
    proposals: [the-proposals]
    repair: true
    resolved: [38]
    setup: the-setup
    start: the-start
    steps:
    - {role: the-role, task: the-task}
    summary: the-summary
    test_changes:
    - {path: the-path, reason: the-reason}
    verdict: fail
  seen: {key: the-file_digests}
  snapshot: the-snapshot_commit
  text: the-text
user message:
  continued_step_id: the-continued_step_id
  core: the-required_text
  images:
  - {data: the-data, media_type: the-media_type}
  kind: said
  purpose: notes
  text: the-text
watched issue:
  check_resume_count: 48
  handled_keys: [the-handled_keys]
  is_awaited: true
  is_suspended: true
  label: the-label
  label_event_id: 44
  mergeable_commits: [the-mergeable_commits]
  number: 36
  pending_goal: the-pending_goal
  pending_resume: {cause: the-cause, goal: the-goal, onto: the-onto, resume_count: 42, rounds: 36}
  published_commit: the-published_commit
  published_result: the-published_result
  run_id: the-run_id
