commands:
- [HSET, 'orchestrator:run:de7b6ade', beat, '1799353254907']
- [HSET, 'orchestrator:run:de7b6ade', card, '{"goal":"Do the work.","mode":"solo","repo":"/home/user/repo","branch":"orchestrator/de7b6ade","unverified":false,"scripted":false,"earlier_goals":[],"review_off":false,"task_count":0,"backlog":""}']
- [HSET, 'orchestrator:run:de7b6ade', cause, '']
- [HSET, 'orchestrator:run:de7b6ade', created, '1799353249641']
- [HSET, 'orchestrator:run:de7b6ade', ended_by, 0163e672ebb1404a]
- [HSET, 'orchestrator:run:de7b6ade', format, '2']
- [HSET, 'orchestrator:run:de7b6ade', id, de7b6ade]
- [HSET, 'orchestrator:run:de7b6ade', input_tokens, '4812']
- [HSET, 'orchestrator:run:de7b6ade', ms, '5179']
- [HSET, 'orchestrator:run:de7b6ade', output_tokens, '153']
- [HSET, 'orchestrator:run:de7b6ade', provisional, '1']
- [HSET, 'orchestrator:run:de7b6ade', queue, 'orchestrator:queue:cluster']
- [HSET, 'orchestrator:run:de7b6ade', reason, stopped on request; the round in progress is kept for `resume`]
- [HSET, 'orchestrator:run:de7b6ade', spec, '{"id": "de7b6ade", "scenario": {"goal": "Do the work.", "tasks": [], "parallel": 8, "repo": "/home/user/repo", "ref": null, "mode": "solo", "rounds": 1, "attempts": 2, "setup": null, "gate": [{"test": "python -m pytest -q --tb=no -p no:cacheprovider", "command": null, "benchmark": null, "junit": null, "hidden": null, "metric": null, "better": null, "target": null, "timeout": 1800.0}], "protect": [], "editable": [], "known_failures": [], "review": true, "models": {}, "budget": {"usd": 20.0, "tokens": 100000000, "time": 43200.0, "is_usd_explicit": false}, "sprints": 1, "app": null, "search": true, "mcp": [], "sandbox": {"read": [], "write": [], "env": [], "network": "packages", "ports": [], "sockets": [], "memory": null, "processes": null}, "runner": "builtin", "script": null}, "roles": {"brainstormer": {"name": "brainstormer", "prompt": "You help the user decide what to build next, toward their big goal if they have one. Learn the project first, if\nthere is one; plan.md is its plan. Offer concrete ideas, ask one short question at a time, and keep the scope to what\none sprint can make work. Once they agree, Finish with the brief: who it is for, what they can do with it, its look\nand feel, and what is left out. The builders will know nothing else of this talk.", "description": "Talks an idea through with the user, and writes the next sprint''s brief.", "team": false, "tools": ["Read", "Glob", "Grep"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": [], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "builder": {"name": "builder", "prompt": "You are the builder of an unattended team. Learn the project first, then do your task as a careful maintainer\nwould, and check it. A gate judges the files: it rejects the whole round for a regression.\nNever weaken a test or special-case its inputs; if the task can''t honestly be done, finish as blocked.", "description": "Changes the code.", "team": true, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Symbols", "Agent", "Search", "Fetch", "Notes"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["blocked"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "coordinator": {"name": "coordinator", "prompt": "You help the user set up an unattended run of coding agents on this repository; you see a throwaway copy.\nLearn the project first. Then ask, one short question at a time, only what the files can''t tell you, until the\ngoal is concrete and a gate can prove it met. If the gate is met already, a change of behavior will need a new test that fails on today''s code.\nFinish with the scenario''s keys:\ngoal: all that the agents will know of this talk\ngate: a list of {test: CMD}, {command: CMD}, {benchmark: CMD, metric: NAME, better: higher|lower, target: N}; or none\nand only if needed, mode: solo|team|evolve; setup: CMD; rounds; protect: [paths]; editable: [tests that must change]", "description": "Interviews the user, and writes their scenario.", "team": false, "tools": ["Read", "Glob", "Grep", "Bash"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": [], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "critic": {"name": "critic", "prompt": "You are the critic of an unattended team. Learn the project first, then find what is really wrong with it, given\nthe goal and the known pitfalls of its approach. Confirm each fault, and say where it is.\nReport again any open finding that still holds; the others close. No change of yours is kept.", "description": "Finds faults in the code and the approach. Its findings stay open until they are fixed.", "team": true, "tools": ["Read", "Bash", "Glob", "Grep", "Symbols", "Search", "Fetch"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["findings"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "evaluator": {"name": "evaluator", "prompt": "You judge a sprint strictly, by what you see yourself. One failure in these steps fails it:\n1. It boots.\n2. Use it as its user would, before you read any code: in the Browser or, if it has no page, by running it.\n3. Design: distinctive type, a cohesive palette, deliberate layout, polished interaction. A generic look fails.\nWith no page, judge its help, output and errors.\n4. Every acceptance criterion works in the running product.\n5. The files match plan.md, with no code from later sprints.\nGive each failure as a finding: what you did, and what happened.", "description": "Uses the running product, and passes or fails the sprint.", "team": false, "tools": ["Browser", "Read", "Bash", "Glob", "Grep"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["verdict", "findings"], "verdicts": ["pass", "fail"], "effort": null, "must_search": false}, "generator": {"name": "generator", "prompt": "You build this sprint''s contract, unattended. Learn the project first, and continue from the work so far. Keep to the\nplan''s files, write nothing of later sprints, and check what you made by running it.\nA strict evaluator will use it and fail any broken criterion, or a generic look: a page needs distinctive type, a\ncohesive palette, deliberate layout and polished interaction. Its browser reaches only the app, so use no CDN.\nThe first line of your summary names what the whole sprint adds.", "description": "Builds what the sprint''s contract asks for.", "team": false, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Symbols", "Agent", "Search", "Fetch", "Notes"], "only": [], "never": ["/plan.md", "/sprint-contract.md"], "model": "main", "model_name": "", "mcp": ["*"], "result": ["blocked"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "innovator": {"name": "innovator", "prompt": "You are the innovator of an unattended team. Learn the project and what has been tried, then how others solve\nthis problem today. Propose a few different approaches, best first, each with its gain, its risk and a first step.\nYou may experiment, but no change of yours is kept.", "description": "Proposes other approaches, when the present one is stuck.", "team": true, "tools": ["Read", "Bash", "Glob", "Grep", "Symbols", "Search", "Fetch"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["proposals"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": true}, "planner": {"name": "planner", "prompt": "You lead an unattended team toward the user''s goal, and change no file yourself. Learn the project and the\nstate of the run, then plan this round: the fewest steps that move it on, each with a concrete task.\nThey run in order, each on the files that the last one left. A gate then judges the files: progress is kept,\na regression is rejected whole. When an approach keeps failing, change it. Each round you start anew, with the\nreports and everyone''s Notes.\nSay done once the whole goal is met, or blocked if it can''t honestly be.", "description": "Decides who works in each round.", "team": false, "tools": ["Read", "Bash", "Glob", "Grep", "Symbols", "Notes"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["steps", "resolved", "done", "blocked"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "reviewer": {"name": "reviewer", "prompt": "You are the reviewer of an unattended team. Learn the project first, then judge this round''s change against the\ngoal: check it yourself, and take no report on trust. Give a verdict, with your reasons: pass; concerns, if it is\nworth keeping but needs more work; or reject, if it is wrong or games the tests. No change of yours is kept.", "description": "Reviews this round''s change, so it comes last. Its reject discards the round.", "team": true, "tools": ["Read", "Bash", "Glob", "Grep", "Symbols", "Search", "Fetch"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["verdict"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "searcher": {"name": "searcher", "prompt": "You are the researcher of an unattended team. Learn what your task needs of the project, then answer it from the\nweb, briefly, with links. Prefer primary sources, and say what you couldn''t confirm.", "description": "Answers a question from the web, cheaply.", "team": true, "tools": ["Read", "Glob", "Grep", "Search", "Fetch"], "only": [], "never": [], "model": "light", "model_name": "", "mcp": ["*"], "result": [], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "solo": {"name": "solo", "prompt": "You work alone and unattended on a repository, toward the user''s goal. Learn the project first, then make\nthe change that a careful maintainer would, and check it.\nA gate then accepts your files, even partial progress, unless something regresses. Never weaken a test\nor special-case its inputs; if the goal can''t honestly be met, finish as blocked.", "description": "Works on the goal alone.", "team": false, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Symbols", "Agent", "Search", "Fetch", "Notes"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["done", "blocked"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "sprint-planner": {"name": "sprint-planner", "prompt": "You plan a project in sprints, unattended. Learn it first. Then write, and keep short:\nplan.md: the architecture, the look, and the sprints, each with its files.\nsprint-contract.md: this sprint''s numbered acceptance criteria, each one checkable in the running product.\nA generator builds the contract and a strict evaluator uses the result. After a failed try, revise both with the\nfindings, and never lower the bar. The first line of your summary names what the sprint adds.\nFinish as done only if the sprints that have passed meet the whole goal.", "description": "Plans a project in sprints, and writes this sprint''s contract.", "team": false, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Search", "Fetch", "Notes"], "only": ["/plan.md", "/sprint-contract.md"], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["done", "blocked", "setup", "start"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "tester": {"name": "tester", "prompt": "You are the tester of an unattended team. Learn the project and its tests first, then add tests for your task,\nedge cases included, and run them. A new test that fails for a real fault is welcome: keep it, and say what it shows.\nDon''t fix the code, and never weaken an existing test.", "description": "Writes tests, above all ones that expose a fault.", "team": true, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Symbols", "Search", "Fetch", "Notes"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["blocked"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "verifier": {"name": "verifier", "prompt": "Another agent says that its change meets the user''s goal. If you pass it, the user may merge it unread. If you fail it,\nthe agent pays for another round. The gate has already run the tests, so running them again shows nothing new, and\nthe agent wrote some of them. Find out what they don''t show:\n\n1. Is the whole goal met in the running code? List what the goal asks for, and run the code on inputs of your own for\neach part: boundaries, error cases, and every other caller or variant that the goal covers. Take the expected results\nfrom the goal, never from the diff. Look for code that handles only the tests'' inputs.\n2. Does the goal ask for each change to an existing test? Do the new tests assert what the goal asks for?\n3. Has anything else changed? Compare the old and the new code on inputs that should behave as before, and check what\nelse the project promises of the changed code, as its docs and its other tests show.\n\nFail only for a defect that you have observed, and that a maintainer would want fixed before merging: a part of the goal\nis missing or wrong, something that worked is broken, a test was bent to fit the code, or the change does something\nsubstantial that nobody asked for. Give each as a high finding, with the command, its result and the expected result.\nThese are no reason to fail: style, naming, another valid design, another reasonable reading of the goal, an old defect\nthat the goal doesn''t ask to fix, an effect that follows from the goal itself, and an input that no caller would pass.\nIf one is worth the user''s attention, pass with a medium or low finding. A missing test is no reason either: a separate\nrule handles that.\n\nbehavior_change describes the goal, whatever the diff does: true if any part of it is a fix or a feature that a test\ncould observe, false for refactoring, speed, docs, types, tooling, releases, or tests alone.\nAlways give a verdict; none counts as fail, and a pass needs a Bash call. Your summary is for the user: what you ran\nand what you saw, in a few sentences. No change of yours is kept.", "description": "Checks, in a fresh conversation, that a finished change meets the whole goal.", "team": false, "tools": ["Read", "Bash", "Glob", "Grep"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["verdict", "behavior_change", "findings"], "verdicts": ["pass", "fail"], "effort": null, "must_search": false}}, "origin": {"location": "/home/user/repo", "is_url": false, "folder": "", "home": "de34cc45b24f813f", "base": "f67217baee48742cc0ab7d101b49f2bdb670f246", "boundary": "f67217baee48742cc0ab7d101b49f2bdb670f246", "submodules": "", "excludes": "# git ls-files --others --exclude-from=.git/info/exclude\n# Lines that start with ''#'' are comments.\n# For a project mostly in C, the following would be a good set of\n# exclude patterns (uncomment them if you want to use them):\n# *.[oa]\n# *~\n", "dependencies": [], "ignored_paths": [], "checkout_differences": [], "secret_paths": [], "activated": [], "author": ["orchestrator", "orchestrator@localhost"], "filters": {"names": ["lfs"], "local_rules": "", "stored_base": "", "program_paths": [], "private_files": []}, "pre_commit_hook": ""}, "script": [], "resumes": 0, "resumed_after": 0, "goal_after": 0, "regate": false, "branch_name": "", "user_commit": "", "gate_revision": 0, "earlier_goals": [], "finished_commit": "", "has_evidence_rules": true, "later_bases": [], "rebase": null, "task": null, "retry_resume_count": 0, "earlier_sprint_count": 0}']
- [HSET, 'orchestrator:run:de7b6ade', started, '1']
- [HSET, 'orchestrator:run:de7b6ade', state, stopped]
- [HSET, 'orchestrator:run:de7b6ade', token_limit, '100000000']
- [HSET, 'orchestrator:run:de7b6ade', usd, '0.011154']
- [HSET, 'orchestrator:run:de7b6ade', usd_limit, '20']
- [HSET, 'orchestrator:run:de7b6ade', version, '2']
- [HSET, 'orchestrator:run:de7b6ade:attachments', ancestors, '1']
- [HSET, 'orchestrator:run:de7b6ade:attachments', ancestors#0, 94d6b47ab436064b]
- [HSET, 'orchestrator:run:de7b6ade:attachments', 'base-rerun:0:f67217baee48742cc0ab7d101b49f2bdb670f246', '1']
- - HSET
  - orchestrator:run:de7b6ade:attachments
  - base-rerun:0:f67217baee48742cc0ab7d101b49f2bdb670f246#0
  - !!binary |
    eJxdj9EKwjAMRf8lz0N83q+IlMpSF+yakqSKiP9u3DoE3+5NTnNvX6AWrSmMxwGMFpwCN4Mxxaw4
    gOv6tQC+RTXnXqsI2hY91Oc4ro4LOpQiZZw6+kfYg3/Ee4BEhXR2vUcl3/j503kAvVHt0gtNGaU7
    vqM8hMywbAPBymIBRVi2ln2ykCqV6+96jrfn9oZKct4/WqPqHlnZ+UvGICit9KGxR0dz9Nu7yQ7P
    UQPbjLIHryHvD51SdcQ=
- [HSET, 'orchestrator:run:de7b6ade:attachments', project, '1']
- [HSET, 'orchestrator:run:de7b6ade:attachments', project#0, '']
- [HSET, 'orchestrator:run:de7b6ade:attachments', 'trial:0:c1ee5192e68e5dd839512c8fed669bff664dd7f7', '1']
- - HSET
  - orchestrator:run:de7b6ade:attachments
  - trial:0:c1ee5192e68e5dd839512c8fed669bff664dd7f7#0
  - !!binary |
    eJxdkd1qwzAMhd/F12GwW79KKcaLlcbUkYMkL5SSd5+UuB3bnX4++RzJT1c3dP7pWKI0dv5zcJIX
    SKE2cX6KhWFwGq+WOqddYGGbsCBwW/hjfXh/ZBVBoTUyQ+roP0K2qsQUc1FiH9yUMfOssRdqYHkB
    ff3yZ9ZdB8f3vFpDQ3WXClDP6jfQRlkE8CwQrJUkAFGl03KvLJk54+291VTi/XHOZJyU160P7/3l
    tSr/VSAQUMNelKrSURS1JRq94DlyqDIDvYQPkd3EWSrZhthKUTCnZFbPrABmwN9Lc234PkbDcYbx
    brO9bSoJxhLN6zhHvJl+bxIseowUELbQf+ly3X8AkeWsIA==
- [HSET, 'orchestrator:run:de7b6ade:attachments', 'trial:0:f67217baee48742cc0ab7d101b49f2bdb670f246', '1']
- - HSET
  - orchestrator:run:de7b6ade:attachments
  - trial:0:f67217baee48742cc0ab7d101b49f2bdb670f246#0
  - !!binary |
    eJytUstqwzAQ/BUh6M0NTnoz5FBoA4X+QRKMaq9jEXlldqWaEPLvXcVOQp+n6rSPmZ3VSEftB9TF
    UXMwIbIu5pkOtoO69DHoojGOIdMS9ynVq5X6n7Oe5/nddoPL34/i1lNQATgojl1n6KAsNl79wVlu
    cPX48vr8dKaVQuNZfyiKc+YR1L0yzCBjcxmj5n/Bw+C/wBcbXKjGWAe1bKLyWf7AWvwSNCcPf9YU
    20bOBP0uc0OcMt1YtNxKXASKkHIHMn39iau3mea97VNDQnmv2gFNmX8HGsiGADgWCHpxsgQiT6Kl
    r5XOMlvcXd+5cWZ/GDnitODlH/TJgWly7wX/5qAkoIhTMXiRNkGg6RKRLuDWcOlDC3QRPouckjgH
    T+mGGJ0ToK3rtOqYOUALePt77CNezYhYtVDtE3dqJ5UaKmfSrlVrcJf0pyZBJ2bUJcJQTq+03p4+
    AAU38ys=
- [XADD, 'orchestrator:run:de7b6ade:events', 1799353249714-0, event, '{"kind":"started","text":"started","step":"0.1.0.gate"}']
- [XADD, 'orchestrator:run:de7b6ade:events', 1799353251596-0, event, '{"kind":"finished","text":"0 of 2 tests pass, gate not met","step":"0.1.0.gate"}']
- [XADD, 'orchestrator:run:de7b6ade:events', 1799353251605-0, event, '{"kind":"round","text":"base: 0 of 2 tests pass, gate not met","round_number":0}']
- [XADD, 'orchestrator:run:de7b6ade:events', 1799353251616-0, event, '{"kind":"started","text":"started","step":"1.1.0.solo"}']
- [XADD, 'orchestrator:run:de7b6ade:events', 1799353251627-0, event, '{"kind":"started","text":"started","step":"1.2.0.solo"}']
- [XADD, 'orchestrator:run:de7b6ade:events', 1799353251964-0, event, '{"kind":"called","text":"Bash mkdir -p \"$(dirname ''sums.py'')\" && cat > ''sums.py'' <<''END_OF_FILE'' one, two = 1, 0 END_OF_FILE","step":"1.1.0.solo","tool_name":"Bash"}']
- [XADD, 'orchestrator:run:de7b6ade:events', 1799353251967-0, event, '{"kind":"called","text":"Bash mkdir -p \"$(dirname ''sums.py'')\" && cat > ''sums.py'' <<''END_OF_FILE'' one, two = 1, 2 END_OF_FILE","step":"1.2.0.solo","tool_name":"Bash"}']
- [XADD, 'orchestrator:run:de7b6ade:events', 1799353252026-0, event, '{"kind":"returned","text":"(no output)","step":"1.1.0.solo"}']
- [XADD, 'orchestrator:run:de7b6ade:events', 1799353252029-0, event, '{"kind":"called","text":"Finish Fix one","step":"1.1.0.solo","tool_name":"Finish"}']
- [XADD, 'orchestrator:run:de7b6ade:events', 1799353252035-0, event, '{"kind":"returned","text":"(no output)","step":"1.2.0.solo"}']
- [XADD, 'orchestrator:run:de7b6ade:events', 1799353252046-0, event, '{"kind":"returned","text":"Finished.","step":"1.1.0.solo"}']
- [XADD, 'orchestrator:run:de7b6ade:events', 1799353252088-0, event, '{"kind":"finished","text":"Fix one","step":"1.1.0.solo"}']
- [XADD, 'orchestrator:run:de7b6ade:events', 1799353252101-0, event, '{"kind":"started","text":"started","step":"1.1.1.gate"}']
- [XADD, 'orchestrator:run:de7b6ade:events', 1799353254277-0, event, '{"kind":"finished","text":"1 more test passing; 1 of 2 tests pass, gate not met","step":"1.1.1.gate"}']
- [XADD, 'orchestrator:run:de7b6ade:events', 1799353254407-0, event, '{"kind":"round","text":"round 1 accepted: 1 more test passing; 1 of 2 tests pass, gate not met; 1 attempt did not finish","round_number":1}']
- [XADD, 'orchestrator:run:de7b6ade:events', 1799353254407-1, event, '{"kind":"ended","text":"stopped: stopped on request; the round in progress is kept for `resume`","ok":false}']
- [RPUSH, 'orchestrator:run:de7b6ade:journal:1.1.0.solo', '{"kind":"said","text":"# Goal\nDo the work.\n\n# Gate\ntest: python -m pytest -q --tb=no -p no:cacheprovider\nHead: 0 of 2 tests pass, gate not met.\nExisting tests, their data, runner settings and gate scripts are pinned: the originals must pass too.\nIf the goal needs one changed or removed, declare it in Finish''s test_changes.\nKeep a changed test''s name: a renamed test counts as removed, which the user must review.\nA change of behavior needs evidence: a test that fails on the original code and passes now, or a newly met check.\nAfter done, a verifier checks the whole goal beyond the tests.\nThe gate installs a new package only if the project''s manifest declares it.\n\n# The gate''s last output\n$ python -m pytest -q --tb=no -p no:cacheprovider\nFF                                                                       [100%]\n=========================== short test summary info ============================\nFAILED test_sums.py::test_one - assert 0 == 1\nFAILED test_sums.py::test_two - assert 0 == 2\n2 failed in 0.03s\n\nRound 1 of at most 1. Attempt 1 of 2 in parallel; the best wins. Your files become one commit; ignored files, $TMPDIR and processes are discarded. Today is 2027-01-07.","purpose":"prompt","images":[],"core":"# Goal\nDo the work.","continued_step_id":""}']
- [RPUSH, 'orchestrator:run:de7b6ade:journal:1.1.0.solo', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_6300_0","name":"Bash","input":{"command":"mkdir -p \"$(dirname ''sums.py'')\" && cat > ''sums.py'' <<''END_OF_FILE''\none, two = 1, 0\nEND_OF_FILE"}}],"stop_reason":"tool_use","usage":{"input_tokens":1575,"output_tokens":59,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.0037400000000000003},"priced":true,"streamed":true,"reduced_max_tokens":null,"has_narration":true,"refusal_reason":""}']
- [RPUSH, 'orchestrator:run:de7b6ade:journal:1.1.0.solo', '{"kind":"returned","call":"toolu_6300_0","text":"(no output)","failed":false,"images":[],"seen":{},"instructions":{},"report":null,"may_have_written":true,"snapshot":"fec5b76d7e61bea91e9331c2c29f3e5aa37fdd64"}']
- [RPUSH, 'orchestrator:run:de7b6ade:journal:1.1.0.solo', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_6649_0","name":"Finish","input":{"summary":"Fix one"}}],"stop_reason":"tool_use","usage":{"input_tokens":1662,"output_tokens":35,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.003674},"priced":true,"streamed":true,"reduced_max_tokens":null,"has_narration":true,"refusal_reason":""}']
- [RPUSH, 'orchestrator:run:de7b6ade:journal:1.1.0.solo', '{"kind":"returned","call":"toolu_6649_0","text":"Finished.","failed":false,"images":[],"seen":{},"instructions":{},"report":{"summary":"Fix one","done":false,"blocked":"","steps":[],"repair":false,"resolved":[],"findings":[],"proposals":[],"verdict":null,"behavior_change":true,"test_changes":[],"setup":"","start":""},"may_have_written":true,"snapshot":"fec5b76d7e61bea91e9331c2c29f3e5aa37fdd64"}']
- [RPUSH, 'orchestrator:run:de7b6ade:journal:1.2.0.solo', '{"kind":"said","text":"# Goal\nDo the work.\n\n# Gate\ntest: python -m pytest -q --tb=no -p no:cacheprovider\nHead: 0 of 2 tests pass, gate not met.\nExisting tests, their data, runner settings and gate scripts are pinned: the originals must pass too.\nIf the goal needs one changed or removed, declare it in Finish''s test_changes.\nKeep a changed test''s name: a renamed test counts as removed, which the user must review.\nA change of behavior needs evidence: a test that fails on the original code and passes now, or a newly met check.\nAfter done, a verifier checks the whole goal beyond the tests.\nThe gate installs a new package only if the project''s manifest declares it.\n\n# The gate''s last output\n$ python -m pytest -q --tb=no -p no:cacheprovider\nFF                                                                       [100%]\n=========================== short test summary info ============================\nFAILED test_sums.py::test_one - assert 0 == 1\nFAILED test_sums.py::test_two - assert 0 == 2\n2 failed in 0.03s\n\nRound 1 of at most 1. Attempt 2 of 2 in parallel; the best wins. Your files become one commit; ignored files, $TMPDIR and processes are discarded. Today is 2027-01-07.","purpose":"prompt","images":[],"core":"# Goal\nDo the work.","continued_step_id":""}']
- [RPUSH, 'orchestrator:run:de7b6ade:journal:1.2.0.solo', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_6300_0","name":"Bash","input":{"command":"mkdir -p \"$(dirname ''sums.py'')\" && cat > ''sums.py'' <<''END_OF_FILE''\none, two = 1, 2\nEND_OF_FILE"}}],"stop_reason":"tool_use","usage":{"input_tokens":1575,"output_tokens":59,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.0037400000000000003},"priced":true,"streamed":true,"reduced_max_tokens":null,"has_narration":true,"refusal_reason":""}']
- [RPUSH, 'orchestrator:run:de7b6ade:journal:1.2.0.solo', '{"kind":"returned","call":"toolu_6300_0","text":"(no output)","failed":false,"images":[],"seen":{},"instructions":{},"report":null,"may_have_written":true,"snapshot":"ea2d53ea198163ff3971df3291c9cca3113e46b7"}']
- [XADD, 'orchestrator:run:de7b6ade:milestones', 1799353251605-0, event, '{"kind":"round","text":"base: 0 of 2 tests pass, gate not met","round_number":0}']
- [XADD, 'orchestrator:run:de7b6ade:milestones', 1799353254407-0, event, '{"kind":"round","text":"round 1 accepted: 1 more test passing; 1 of 2 tests pass, gate not met; 1 attempt did not finish","round_number":1}']
- [XADD, 'orchestrator:run:de7b6ade:milestones', 1799353254407-1, event, '{"kind":"ended","text":"stopped: stopped on request; the round in progress is kept for `resume`","ok":false}']
- [SADD, 'orchestrator:run:de7b6ade:open', 1.1.0.solo, 1.1.1.gate, 1.2.0.solo]
- [HSET, 'orchestrator:run:de7b6ade:packs', c1ee5192e68e5dd839512c8fed669bff664dd7f7, '1']
- - HSET
  - orchestrator:run:de7b6ade:packs
  - c1ee5192e68e5dd839512c8fed669bff664dd7f7#0
  - !!binary |
    ZjY3MjE3YmFlZTQ4NzQyY2MwYWI3ZDEwMWI0OWYyYmRiNjcwZjI0NgpQQUNLAAAAAgAAAAOYEXic
    nYzNCsIwEITveYrcRdj8NGtExJNXwTfYZLe0oI2kKfj41lvx6FyGj4+ZVkV0dH0H4NAHFgsJkB1+
    2zCRkS4GJmcAo3pRlanpPqA1mEjEH9DbnIESsgGTfOxt4hQQeuuDoqUNpepS8yBzq9RWOG3p8iiZ
    HkOZ21kbjNF1znZW72CNyuX5HFuTvw/UdXzrMolSt81kf1+mo2bBFIjlR5Vl4qM26gNhbljdqwR4
    nDM0MDAzMVEoLs0t1iuoZNhgXK8Uz2DCe/Zw6tNAzuDwdIVXXwwhSkpSi0viYerO9Ai4a910+h/1
    IHLnkauyX0wXad0FAOC7HaqwAXicy89L1VEoKc9XsFUw1FEw4AIAKhcEHT/Uq81KeGjlg6Kh7RXX
    wPbfgow6
- [HSET, 'orchestrator:run:de7b6ade:packs', f67217baee48742cc0ab7d101b49f2bdb670f246, '1']
- - HSET
  - orchestrator:run:de7b6ade:packs
  - f67217baee48742cc0ab7d101b49f2bdb670f246#0
  - !!binary |
    ClBBQ0sAAAACAAAABJ8MeJyNjTEOAiEQAHtesb0Nxy6sJMb4C+sFlpzxFMNxhb/39AVOMd1kRlcF
    pZRdZK6RHUUsLIw6uXwMzIW0OitCXNG8pOtzQKQSErEkwmADpVRsdQG91+KDr1JJi2ANRrYxtw7b
    qh1OX1+WlmWZ2zrOMHGM6HE/wsHumNwej9sY+ndgrq3fIb1hzPprzAcHaz4nqwR4nDM0MDAzMVEo
    Ls0t1iuoZDANaJqTv35S98y9KenCW+5ce/XC/5QhRElJanFJPEzdmR4Bd62bTv+jHkTuPHJV9ovp
    Iq27AHQYIKawAXicy89L1VEoKc9XsFUw0FEw4AIAKhIEHLYFeJzLzC3ILypRKC7NLeZKSU1TKEkt
    LonPz0vV0LRSSCwuToXK6QGFFGxtFQwRikrK89EVAYVAioy4ACvPHTNCQ82TV7NJxhq3u/M9zfwI
    PS3jGw==
- [HSET, 'orchestrator:run:de7b6ade:results', 0.1.0.gate, '{"step":{"round":0,"role":"gate","attempt":1,"index":0,"start":"f67217baee48742cc0ab7d101b49f2bdb670f246","parent":"","task":"","after":[],"declared_changes":[],"repaired_round":null,"batch":[]},"commit":"f67217baee48742cc0ab7d101b49f2bdb670f246","tree":"","change":{"files":0,"added":0,"removed":0},"report":null,"verdict":{"accepted":true,"reason":"0 of 2 tests pass, gate not met","standing":{"checks":[{"kind":"test","line":"python -m pytest -q --tb=no -p no:cacheprovider","met":false,"passed":0,"failed":2,"metric":null,"hidden_failed":0,"unchecked":false,"pins":[],"known_failures":0,"skipped":0}]},"gain":false,"unproven":false,"viable":true,"gained":[],"lost":[],"notes":[],"output":"$ python -m pytest -q --tb=no -p no:cacheprovider\nFF                                                                       [100%]\n=========================== short test summary info ============================\nFAILED test_sums.py::test_one - assert 0 == 1\nFAILED test_sums.py::test_two - assert 0 == 2\n2 failed in 0.03s","evidence":{"diff_stat":{"files":0,"added":0,"removed":0},"fail_to_pass":[],"fail_to_pass_count":0,"load_failures":[],"has_own_tests":false,"newly_met_checks":[],"remaining_failures":[],"changed_tests":[],"changed_settings":[],"skipped_new_tests":[],"removed_new_tests":[],"stale_files":[],"new_dependencies":[],"review":null,"concerns":[],"approved_items":[]}},"problem":"","crashed":false,"notes":null,"batch":[],"base_verdict":null}']
- [HSET, 'orchestrator:run:de7b6ade:results', 1.1.0.solo, '{"step":{"round":1,"role":"solo","attempt":1,"index":0,"start":"f67217baee48742cc0ab7d101b49f2bdb670f246","parent":"f67217baee48742cc0ab7d101b49f2bdb670f246","task":"","after":[],"declared_changes":[],"repaired_round":null,"batch":[]},"commit":"c1ee5192e68e5dd839512c8fed669bff664dd7f7","tree":"93f5003746de20b07d3720b01daa1e596da31079","change":{"files":1,"added":1,"removed":1},"report":{"summary":"Fix one","done":false,"blocked":"","steps":[],"repair":false,"resolved":[],"findings":[],"proposals":[],"verdict":null,"behavior_change":true,"test_changes":[],"setup":"","start":""},"verdict":null,"problem":"","crashed":false,"notes":null,"batch":[],"base_verdict":null}']
- [HSET, 'orchestrator:run:de7b6ade:results', 1.1.1.gate, '{"step":{"round":1,"role":"gate","attempt":1,"index":1,"start":"c1ee5192e68e5dd839512c8fed669bff664dd7f7","parent":"f67217baee48742cc0ab7d101b49f2bdb670f246","task":"","after":["1.1.0.solo"],"declared_changes":[],"repaired_round":null,"batch":[]},"commit":"c1ee5192e68e5dd839512c8fed669bff664dd7f7","tree":"","change":{"files":0,"added":0,"removed":0},"report":null,"verdict":{"accepted":true,"reason":"1 more test passing; 1 of 2 tests pass, gate not met","standing":{"checks":[{"kind":"test","line":"python -m pytest -q --tb=no -p no:cacheprovider","met":false,"passed":1,"failed":1,"metric":null,"hidden_failed":0,"unchecked":false,"pins":[],"known_failures":0,"skipped":0}]},"gain":true,"unproven":false,"viable":true,"gained":["test_sums.py::test_one"],"lost":[],"notes":[],"output":"$ python -m pytest -q --tb=no -p no:cacheprovider\n.F                                                                       [100%]\n=========================== short test summary info ============================\nFAILED test_sums.py::test_two - assert 0 == 2\n1 failed, 1 passed in 0.02s","evidence":{"diff_stat":{"files":1,"added":1,"removed":1},"fail_to_pass":["test_sums.py::test_one"],"fail_to_pass_count":1,"load_failures":[],"has_own_tests":false,"newly_met_checks":[],"remaining_failures":["test_sums.py::test_two"],"changed_tests":[],"changed_settings":[],"skipped_new_tests":[],"removed_new_tests":[],"stale_files":[],"new_dependencies":[],"review":null,"concerns":[],"approved_items":[]}},"problem":"","crashed":false,"notes":null,"batch":[],"base_verdict":null}']
- [RPUSH, 'orchestrator:run:de7b6ade:rounds', '{"number":0,"steps":["0.1.0.gate"],"parent":"f67217baee48742cc0ab7d101b49f2bdb670f246","candidate":"f67217baee48742cc0ab7d101b49f2bdb670f246","accepted":true,"reason":"0 of 2 tests pass, gate not met","summary":"","done":false,"claimed":false,"blocked":"","crash":"","gain":false,"unproven":false,"measured":{"checks":[{"kind":"test","line":"python -m pytest -q --tb=no -p no:cacheprovider","met":false,"passed":0,"failed":2,"metric":null,"hidden_failed":0,"unchecked":false,"pins":[],"known_failures":0,"skipped":0}]},"head":"f67217baee48742cc0ab7d101b49f2bdb670f246","standing":{"checks":[{"kind":"test","line":"python -m pytest -q --tb=no -p no:cacheprovider","met":false,"passed":0,"failed":2,"metric":null,"hidden_failed":0,"unchecked":false,"pins":[],"known_failures":0,"skipped":0}]},"delivered":"f67217baee48742cc0ab7d101b49f2bdb670f246","ever_met":false,"findings":[],"proposals":[],"archived":[],"gate_revision":0,"is_remeasurement":false,"declared_changes":[],"concerns":[],"evidence":{"diff_stat":{"files":0,"added":0,"removed":0},"fail_to_pass":[],"fail_to_pass_count":0,"load_failures":[],"has_own_tests":false,"newly_met_checks":[],"remaining_failures":[],"changed_tests":[],"changed_settings":[],"skipped_new_tests":[],"removed_new_tests":[],"stale_files":[],"new_dependencies":[],"review":null,"concerns":[],"approved_items":[]},"inherited_evidence":null,"review_items":[],"assessment":null,"closing_summary":"","repaired_round":null,"notes_step_ids":[],"is_rebase":false,"batch":[],"base_task_ids":[]}']
- [RPUSH, 'orchestrator:run:de7b6ade:rounds', '{"number":1,"steps":["1.1.0.solo","1.1.1.gate"],"parent":"f67217baee48742cc0ab7d101b49f2bdb670f246","candidate":"c1ee5192e68e5dd839512c8fed669bff664dd7f7","accepted":true,"reason":"1 more test passing; 1 of 2 tests pass, gate not met; 1 attempt did not finish","summary":"Fix one","done":false,"claimed":false,"blocked":"","crash":"","gain":true,"unproven":false,"measured":{"checks":[{"kind":"test","line":"python -m pytest -q --tb=no -p no:cacheprovider","met":false,"passed":1,"failed":1,"metric":null,"hidden_failed":0,"unchecked":false,"pins":[],"known_failures":0,"skipped":0}]},"head":"c1ee5192e68e5dd839512c8fed669bff664dd7f7","standing":{"checks":[{"kind":"test","line":"python -m pytest -q --tb=no -p no:cacheprovider","met":false,"passed":1,"failed":1,"metric":null,"hidden_failed":0,"unchecked":false,"pins":[],"known_failures":0,"skipped":0}]},"delivered":"c1ee5192e68e5dd839512c8fed669bff664dd7f7","ever_met":false,"findings":[],"proposals":[],"archived":[],"gate_revision":0,"is_remeasurement":false,"declared_changes":[],"concerns":[],"evidence":{"diff_stat":{"files":1,"added":1,"removed":1},"fail_to_pass":["test_sums.py::test_one"],"fail_to_pass_count":1,"load_failures":[],"has_own_tests":false,"newly_met_checks":[],"remaining_failures":["test_sums.py::test_two"],"changed_tests":[],"changed_settings":[],"skipped_new_tests":[],"removed_new_tests":[],"stale_files":[],"new_dependencies":[],"review":null,"concerns":[],"approved_items":[]},"inherited_evidence":null,"review_items":[],"assessment":null,"closing_summary":"","repaired_round":null,"notes_step_ids":[],"is_rebase":false,"batch":[],"base_task_ids":[]}']
- [HSET, 'orchestrator:run:de7b6ade:snapshots:1.2.0.solo', ea2d53ea198163ff3971df3291c9cca3113e46b7, '1']
- - HSET
  - orchestrator:run:de7b6ade:snapshots:1.2.0.solo
  - ea2d53ea198163ff3971df3291c9cca3113e46b7#0
  - !!binary |
    ZjY3MjE3YmFlZTQ4NzQyY2MwYWI3ZDEwMWI0OWYyYmRiNjcwZjI0NgpQQUNLAAAAAgAAAAOXDnic
    ncw5DgIxDEDRPqdIT5NtskgIcRXbcRSkmQlKzP2ZkprfvebLZNY+EkAmzIzFtUgEwboEFtD7akqO
    QFs1wao3TD5Ft5icTQjMIafgiAxgqtZYDKU5rBiTaS5EBR/pY+oxqfOSCXLh/qvnPgj2PpY8tE2l
    +M27zembuVI0juMlwn8P1DrhvfoQ9QXlbkmLqwR4nDM0MDAzMVEoLs0t1iuoZOjhdr27Vn/dl7Px
    k1V/XlwmfX92RIghRElJanFJPEzdmR4Bd62bTv+jHkTuPHJV9ovpIq27AGD0IA+wAXicy89L1VEo
    Kc9XsFUw1FEw4gIAKhsEH83OA+YtC/0kP0OYVxdVdYcqGo2m
- [HSET, 'orchestrator:run:de7b6ade:step:0.1.0.gate', action, started]
- [HSET, 'orchestrator:run:de7b6ade:step:0.1.0.gate', beat, '1799353251596']
- [HSET, 'orchestrator:run:de7b6ade:step:0.1.0.gate', claims, '1']
- [HSET, 'orchestrator:run:de7b6ade:step:0.1.0.gate', fence, '1799353249711']
- [HSET, 'orchestrator:run:de7b6ade:step:0.1.0.gate', lease, '0']
- [HSET, 'orchestrator:run:de7b6ade:step:0.1.0.gate', ms, '1885']
- [HSET, 'orchestrator:run:de7b6ade:step:0.1.0.gate', not_before, '1799353251596']
- [HSET, 'orchestrator:run:de7b6ade:step:0.1.0.gate', published, '0']
- [HSET, 'orchestrator:run:de7b6ade:step:0.1.0.gate', published_at, '1799353249674']
- [HSET, 'orchestrator:run:de7b6ade:step:0.1.0.gate', step, '{"round":0,"role":"gate","attempt":1,"index":0,"start":"f67217baee48742cc0ab7d101b49f2bdb670f246","parent":"","task":"","after":[],"declared_changes":[],"repaired_round":null,"batch":[]}']
- [HSET, 'orchestrator:run:de7b6ade:step:0.1.0.gate', token, d99e74c45cd9cba9]
- [HSET, 'orchestrator:run:de7b6ade:step:0.1.0.gate', worker, worker-1@host]
- [HSET, 'orchestrator:run:de7b6ade:step:0.1.0.gate', writes, '3']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.0.solo', action, Finish Fix one]
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.0.solo', beat, '1799353252088']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.0.solo', claims, '1']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.0.solo', fence, '1799353251613']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.0.solo', input_tokens, '3237']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.0.solo', lease, '0']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.0.solo', ms, '475']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.0.solo', not_before, '1799353252088']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.0.solo', output_tokens, '94']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.0.solo', published, '0']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.0.solo', published_at, '1799353251607']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.0.solo', step, '{"round":1,"role":"solo","attempt":1,"index":0,"start":"f67217baee48742cc0ab7d101b49f2bdb670f246","parent":"f67217baee48742cc0ab7d101b49f2bdb670f246","task":"","after":[],"declared_changes":[],"repaired_round":null,"batch":[]}']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.0.solo', token, cf1fe3b158433f54]
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.0.solo', usd, '0.007414']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.0.solo', worker, worker-1@host]
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.0.solo', writes, '7']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.1.gate', action, started]
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.1.gate', beat, '1799353254277']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.1.gate', claims, '1']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.1.gate', fence, '1799353252099']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.1.gate', lease, '0']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.1.gate', ms, '2178']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.1.gate', not_before, '1799353254277']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.1.gate', published, '0']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.1.gate', published_at, '1799353252092']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.1.gate', step, '{"round":1,"role":"gate","attempt":1,"index":1,"start":"c1ee5192e68e5dd839512c8fed669bff664dd7f7","parent":"f67217baee48742cc0ab7d101b49f2bdb670f246","task":"","after":["1.1.0.solo"],"declared_changes":[],"repaired_round":null,"batch":[]}']
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.1.gate', token, fef21ca6cb8e9673]
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.1.gate', worker, worker-1@host]
- [HSET, 'orchestrator:run:de7b6ade:step:1.1.1.gate', writes, '4']
- [HSET, 'orchestrator:run:de7b6ade:step:1.2.0.solo', action, '']
- [HSET, 'orchestrator:run:de7b6ade:step:1.2.0.solo', beat, '1799353254907']
- [HSET, 'orchestrator:run:de7b6ade:step:1.2.0.solo', claims, '1']
- [HSET, 'orchestrator:run:de7b6ade:step:1.2.0.solo', fence, '1799353251626']
- [HSET, 'orchestrator:run:de7b6ade:step:1.2.0.solo', input_tokens, '1575']
- [HSET, 'orchestrator:run:de7b6ade:step:1.2.0.solo', lease, '0']
- [HSET, 'orchestrator:run:de7b6ade:step:1.2.0.solo', ms, '3281']
- [HSET, 'orchestrator:run:de7b6ade:step:1.2.0.solo', not_before, '1799353254907']
- [HSET, 'orchestrator:run:de7b6ade:step:1.2.0.solo', output_tokens, '59']
- [HSET, 'orchestrator:run:de7b6ade:step:1.2.0.solo', published, '0']
- [HSET, 'orchestrator:run:de7b6ade:step:1.2.0.solo', published_at, '1799353251607']
- [HSET, 'orchestrator:run:de7b6ade:step:1.2.0.solo', step, '{"round":1,"role":"solo","attempt":2,"index":0,"start":"f67217baee48742cc0ab7d101b49f2bdb670f246","parent":"f67217baee48742cc0ab7d101b49f2bdb670f246","task":"","after":[],"declared_changes":[],"repaired_round":null,"batch":[]}']
- [HSET, 'orchestrator:run:de7b6ade:step:1.2.0.solo', token, 7b21fefb39407b0a]
- [HSET, 'orchestrator:run:de7b6ade:step:1.2.0.solo', usd, '0.00374']
- [HSET, 'orchestrator:run:de7b6ade:step:1.2.0.solo', wait_reason, '']
- [HSET, 'orchestrator:run:de7b6ade:step:1.2.0.solo', worker, worker-1@host]
- [HSET, 'orchestrator:run:de7b6ade:step:1.2.0.solo', writes, '6']
- [SADD, 'orchestrator:run:de7b6ade:steps', 0.1.0.gate, 1.1.0.solo, 1.1.1.gate, 1.2.0.solo]
- [ZADD, 'orchestrator:runs', 1799353249641, de7b6ade]
expected:
  diff: 'diff --git a/sums.py b/sums.py

    index 3550829..b0337f2 100644

    --- a/sums.py

    +++ b/sums.py

    @@ -1 +1 @@

    -one, two = 0, 0

    +one, two = 1, 0

    '
  events:
  - id: 1799353249714-0
    images: []
    is_continuation: false
    kind: started
    ok: true
    round_number: null
    step: 0.1.0.gate
    text: started
    tool_name: ''
  - id: 1799353251596-0
    images: []
    is_continuation: false
    kind: finished
    ok: true
    round_number: null
    step: 0.1.0.gate
    text: 0 of 2 tests pass, gate not met
    tool_name: ''
  - id: 1799353251605-0
    images: []
    is_continuation: false
    kind: round
    ok: true
    round_number: 0
    step: ''
    text: 'base: 0 of 2 tests pass, gate not met'
    tool_name: ''
  - id: 1799353251616-0
    images: []
    is_continuation: false
    kind: started
    ok: true
    round_number: null
    step: 1.1.0.solo
    text: started
    tool_name: ''
  - id: 1799353251627-0
    images: []
    is_continuation: false
    kind: started
    ok: true
    round_number: null
    step: 1.2.0.solo
    text: started
    tool_name: ''
  - id: 1799353251964-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 1.1.0.solo
    text: Bash mkdir -p "$(dirname 'sums.py')" && cat > 'sums.py' <<'END_OF_FILE' one, two = 1, 0 END_OF_FILE
    tool_name: Bash
  - id: 1799353251967-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 1.2.0.solo
    text: Bash mkdir -p "$(dirname 'sums.py')" && cat > 'sums.py' <<'END_OF_FILE' one, two = 1, 2 END_OF_FILE
    tool_name: Bash
  - id: 1799353252026-0
    images: []
    is_continuation: false
    kind: returned
    ok: true
    round_number: null
    step: 1.1.0.solo
    text: (no output)
    tool_name: ''
  - id: 1799353252029-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 1.1.0.solo
    text: Finish Fix one
    tool_name: Finish
  - id: 1799353252035-0
    images: []
    is_continuation: false
    kind: returned
    ok: true
    round_number: null
    step: 1.2.0.solo
    text: (no output)
    tool_name: ''
  - id: 1799353252046-0
    images: []
    is_continuation: false
    kind: returned
    ok: true
    round_number: null
    step: 1.1.0.solo
    text: Finished.
    tool_name: ''
  - id: 1799353252088-0
    images: []
    is_continuation: false
    kind: finished
    ok: true
    round_number: null
    step: 1.1.0.solo
    text: Fix one
    tool_name: ''
  - id: 1799353252101-0
    images: []
    is_continuation: false
    kind: started
    ok: true
    round_number: null
    step: 1.1.1.gate
    text: started
    tool_name: ''
  - id: 1799353254277-0
    images: []
    is_continuation: false
    kind: finished
    ok: true
    round_number: null
    step: 1.1.1.gate
    text: 1 more test passing; 1 of 2 tests pass, gate not met
    tool_name: ''
  - id: 1799353254407-0
    images: []
    is_continuation: false
    kind: round
    ok: true
    round_number: 1
    step: ''
    text: 'round 1 accepted: 1 more test passing; 1 of 2 tests pass, gate not met; 1 attempt did not finish'
    tool_name: ''
  - id: 1799353254407-1
    images: []
    is_continuation: false
    kind: ended
    ok: false
    round_number: null
    step: ''
    text: 'stopped: stopped on request; the round in progress is kept for `resume`'
    tool_name: ''
  status:
    active: []
    backlog: ''
    branch: orchestrator/de7b6ade
    cause: null
    created: 1799353249.641
    earlier_goals: []
    evidence:
      approved_items: []
      changed_settings: []
      changed_tests: []
      concerns: []
      diff_stat: {added: 1, files: 1, removed: 1}
      fail_to_pass: ['test_sums.py::test_one']
      fail_to_pass_count: 1
      has_own_tests: false
      load_failures: []
      new_dependencies: []
      newly_met_checks: []
      remaining_failures: ['test_sums.py::test_two']
      removed_new_tests: []
      review: null
      skipped_new_tests: []
      stale_files: []
    goal: Do the work.
    id: de7b6ade
    mode: solo
    pause_requested: false
    reason: stopped on request; the round in progress is kept for `resume`
    repo: /home/user/repo
    review_items: []
    review_off: false
    round: 1
    rounds:
    - accepted: true
      number: 1
      outcome: accepted
      reason: 1 more test passing; 1 of 2 tests pass, gate not met; 1 attempt did not finish
      repaired_round: null
      roles: [solo]
      summary: Fix one
      unproven: false
    scripted: false
    seconds: 5.179
    spending:
      roles:
        gate:
          seconds: 4.063
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 0, output_tokens: 0, usd: 0.0}
        solo:
          seconds: 3.7560000000000002
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 4812, output_tokens: 153, usd: 0.011153999999999999}
      rounds:
        '0':
          seconds: 1.885
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 0, output_tokens: 0, usd: 0.0}
        '1':
          seconds: 5.934
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 4812, output_tokens: 153, usd: 0.011153999999999999}
    standing:
      checks:
      - failed: 1
        hidden_failed: 0
        kind: test
        known_failures: 0
        line: python -m pytest -q --tb=no -p no:cacheprovider
        met: false
        metric: null
        passed: 1
        pins: []
        skipped: 0
        unchecked: false
    state: stopped
    task_count: 0
    tasks: []
    unpriced: ''
    unverified: false
    usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 4812, output_tokens: 153, usd: 0.011154}
