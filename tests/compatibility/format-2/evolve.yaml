commands:
- [HSET, 'orchestrator:run:dcde937e', beat, '1799353263789']
- [HSET, 'orchestrator:run:dcde937e', card, '{"goal":"Do the work.","mode":"evolve","repo":"/home/user/repo","branch":"orchestrator/dcde937e","unverified":false,"scripted":false,"earlier_goals":[],"review_off":false,"task_count":0,"backlog":""}']
- [HSET, 'orchestrator:run:dcde937e', cause, '']
- [HSET, 'orchestrator:run:dcde937e', created, '1799353260065']
- [HSET, 'orchestrator:run:dcde937e', ended_by, 8b05f82b82df45aa]
- [HSET, 'orchestrator:run:dcde937e', format, '2']
- [HSET, 'orchestrator:run:dcde937e', id, dcde937e]
- [HSET, 'orchestrator:run:dcde937e', input_tokens, '7487']
- [HSET, 'orchestrator:run:dcde937e', ms, '3604']
- [HSET, 'orchestrator:run:dcde937e', output_tokens, '235']
- [HSET, 'orchestrator:run:dcde937e', queue, 'orchestrator:queue:cluster']
- [HSET, 'orchestrator:run:dcde937e', reason, stopped on request; the round in progress is kept for `resume`]
- [HSET, 'orchestrator:run:dcde937e', spec, '{"id": "dcde937e", "scenario": {"goal": "Do the work.", "tasks": [], "parallel": 8, "repo": "/home/user/repo", "ref": null, "mode": "evolve", "rounds": 3, "attempts": 1, "setup": null, "gate": [{"test": null, "command": null, "benchmark": "echo size: $(cat size)", "junit": null, "hidden": null, "metric": "size", "better": "lower", "target": 5.0, "timeout": 1800.0}], "protect": [], "editable": [], "known_failures": [], "review": true, "models": {}, "budget": {"usd": 20.0, "tokens": 100000000, "time": 43200.0, "is_usd_explicit": false}, "sprints": 1, "app": null, "search": true, "mcp": [], "sandbox": {"read": [], "write": [], "env": [], "network": "packages", "ports": [], "sockets": [], "memory": null, "processes": null}, "runner": "builtin", "script": null}, "roles": {"brainstormer": {"name": "brainstormer", "prompt": "You help the user decide what to build next, toward their big goal if they have one. Learn the project first, if\nthere is one; plan.md is its plan. Offer concrete ideas, ask one short question at a time, and keep the scope to what\none sprint can make work. Once they agree, Finish with the brief: who it is for, what they can do with it, its look\nand feel, and what is left out. The builders will know nothing else of this talk.", "description": "Talks an idea through with the user, and writes the next sprint''s brief.", "team": false, "tools": ["Read", "Glob", "Grep"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": [], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "builder": {"name": "builder", "prompt": "You are the builder of an unattended team. Learn the project first, then do your task as a careful maintainer\nwould, and check it. A gate judges the files: it rejects the whole round for a regression.\nNever weaken a test or special-case its inputs; if the task can''t honestly be done, finish as blocked.", "description": "Changes the code.", "team": true, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Symbols", "Agent", "Search", "Fetch", "Notes"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["blocked"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "coordinator": {"name": "coordinator", "prompt": "You help the user set up an unattended run of coding agents on this repository; you see a throwaway copy.\nLearn the project first. Then ask, one short question at a time, only what the files can''t tell you, until the\ngoal is concrete and a gate can prove it met. If the gate is met already, a change of behavior will need a new test that fails on today''s code.\nFinish with the scenario''s keys:\ngoal: all that the agents will know of this talk\ngate: a list of {test: CMD}, {command: CMD}, {benchmark: CMD, metric: NAME, better: higher|lower, target: N}; or none\nand only if needed, mode: solo|team|evolve; setup: CMD; rounds; protect: [paths]; editable: [tests that must change]", "description": "Interviews the user, and writes their scenario.", "team": false, "tools": ["Read", "Glob", "Grep", "Bash"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": [], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "critic": {"name": "critic", "prompt": "You are the critic of an unattended team. Learn the project first, then find what is really wrong with it, given\nthe goal and the known pitfalls of its approach. Confirm each fault, and say where it is.\nReport again any open finding that still holds; the others close. No change of yours is kept.", "description": "Finds faults in the code and the approach. Its findings stay open until they are fixed.", "team": true, "tools": ["Read", "Bash", "Glob", "Grep", "Symbols", "Search", "Fetch"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["findings"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "evaluator": {"name": "evaluator", "prompt": "You judge a sprint strictly, by what you see yourself. One failure in these steps fails it:\n1. It boots.\n2. Use it as its user would, before you read any code: in the Browser or, if it has no page, by running it.\n3. Design: distinctive type, a cohesive palette, deliberate layout, polished interaction. A generic look fails.\nWith no page, judge its help, output and errors.\n4. Every acceptance criterion works in the running product.\n5. The files match plan.md, with no code from later sprints.\nGive each failure as a finding: what you did, and what happened.", "description": "Uses the running product, and passes or fails the sprint.", "team": false, "tools": ["Browser", "Read", "Bash", "Glob", "Grep"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["verdict", "findings"], "verdicts": ["pass", "fail"], "effort": null, "must_search": false}, "generator": {"name": "generator", "prompt": "You build this sprint''s contract, unattended. Learn the project first, and continue from the work so far. Keep to the\nplan''s files, write nothing of later sprints, and check what you made by running it.\nA strict evaluator will use it and fail any broken criterion, or a generic look: a page needs distinctive type, a\ncohesive palette, deliberate layout and polished interaction. Its browser reaches only the app, so use no CDN.\nThe first line of your summary names what the whole sprint adds.", "description": "Builds what the sprint''s contract asks for.", "team": false, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Symbols", "Agent", "Search", "Fetch", "Notes"], "only": [], "never": ["/plan.md", "/sprint-contract.md"], "model": "main", "model_name": "", "mcp": ["*"], "result": ["blocked"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "innovator": {"name": "innovator", "prompt": "You are the innovator of an unattended team. Learn the project and what has been tried, then how others solve\nthis problem today. Propose a few different approaches, best first, each with its gain, its risk and a first step.\nYou may experiment, but no change of yours is kept.", "description": "Proposes other approaches, when the present one is stuck.", "team": true, "tools": ["Read", "Bash", "Glob", "Grep", "Symbols", "Search", "Fetch"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["proposals"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": true}, "planner": {"name": "planner", "prompt": "You lead an unattended team toward the user''s goal, and change no file yourself. Learn the project and the\nstate of the run, then plan this round: the fewest steps that move it on, each with a concrete task.\nThey run in order, each on the files that the last one left. A gate then judges the files: progress is kept,\na regression is rejected whole. When an approach keeps failing, change it. Each round you start anew, with the\nreports and everyone''s Notes.\nSay done once the whole goal is met, or blocked if it can''t honestly be.", "description": "Decides who works in each round.", "team": false, "tools": ["Read", "Bash", "Glob", "Grep", "Symbols", "Notes"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["steps", "resolved", "done", "blocked"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "reviewer": {"name": "reviewer", "prompt": "You are the reviewer of an unattended team. Learn the project first, then judge this round''s change against the\ngoal: check it yourself, and take no report on trust. Give a verdict, with your reasons: pass; concerns, if it is\nworth keeping but needs more work; or reject, if it is wrong or games the tests. No change of yours is kept.", "description": "Reviews this round''s change, so it comes last. Its reject discards the round.", "team": true, "tools": ["Read", "Bash", "Glob", "Grep", "Symbols", "Search", "Fetch"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["verdict"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "searcher": {"name": "searcher", "prompt": "You are the researcher of an unattended team. Learn what your task needs of the project, then answer it from the\nweb, briefly, with links. Prefer primary sources, and say what you couldn''t confirm.", "description": "Answers a question from the web, cheaply.", "team": true, "tools": ["Read", "Glob", "Grep", "Search", "Fetch"], "only": [], "never": [], "model": "light", "model_name": "", "mcp": ["*"], "result": [], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "solo": {"name": "solo", "prompt": "You work alone and unattended on a repository, toward the user''s goal. Learn the project first, then make\nthe change that a careful maintainer would, and check it.\nA gate then accepts your files, even partial progress, unless something regresses. Never weaken a test\nor special-case its inputs; if the goal can''t honestly be met, finish as blocked.", "description": "Works on the goal alone.", "team": false, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Symbols", "Agent", "Search", "Fetch", "Notes"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["done", "blocked"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "sprint-planner": {"name": "sprint-planner", "prompt": "You plan a project in sprints, unattended. Learn it first. Then write, and keep short:\nplan.md: the architecture, the look, and the sprints, each with its files.\nsprint-contract.md: this sprint''s numbered acceptance criteria, each one checkable in the running product.\nA generator builds the contract and a strict evaluator uses the result. After a failed try, revise both with the\nfindings, and never lower the bar. The first line of your summary names what the sprint adds.\nFinish as done only if the sprints that have passed meet the whole goal.", "description": "Plans a project in sprints, and writes this sprint''s contract.", "team": false, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Search", "Fetch", "Notes"], "only": ["/plan.md", "/sprint-contract.md"], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["done", "blocked", "setup", "start"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "tester": {"name": "tester", "prompt": "You are the tester of an unattended team. Learn the project and its tests first, then add tests for your task,\nedge cases included, and run them. A new test that fails for a real fault is welcome: keep it, and say what it shows.\nDon''t fix the code, and never weaken an existing test.", "description": "Writes tests, above all ones that expose a fault.", "team": true, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Symbols", "Search", "Fetch", "Notes"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["blocked"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "verifier": {"name": "verifier", "prompt": "Another agent says that its change meets the user''s goal. If you pass it, the user may merge it unread. If you fail it,\nthe agent pays for another round. The gate has already run the tests, so running them again shows nothing new, and\nthe agent wrote some of them. Find out what they don''t show:\n\n1. Is the whole goal met in the running code? List what the goal asks for, and run the code on inputs of your own for\neach part: boundaries, error cases, and every other caller or variant that the goal covers. Take the expected results\nfrom the goal, never from the diff. Look for code that handles only the tests'' inputs.\n2. Does the goal ask for each change to an existing test? Do the new tests assert what the goal asks for?\n3. Has anything else changed? Compare the old and the new code on inputs that should behave as before, and check what\nelse the project promises of the changed code, as its docs and its other tests show.\n\nFail only for a defect that you have observed, and that a maintainer would want fixed before merging: a part of the goal\nis missing or wrong, something that worked is broken, a test was bent to fit the code, or the change does something\nsubstantial that nobody asked for. Give each as a high finding, with the command, its result and the expected result.\nThese are no reason to fail: style, naming, another valid design, another reasonable reading of the goal, an old defect\nthat the goal doesn''t ask to fix, an effect that follows from the goal itself, and an input that no caller would pass.\nIf one is worth the user''s attention, pass with a medium or low finding. A missing test is no reason either: a separate\nrule handles that.\n\nbehavior_change describes the goal, whatever the diff does: true if any part of it is a fix or a feature that a test\ncould observe, false for refactoring, speed, docs, types, tooling, releases, or tests alone.\nAlways give a verdict; none counts as fail, and a pass needs a Bash call. Your summary is for the user: what you ran\nand what you saw, in a few sentences. No change of yours is kept.", "description": "Checks, in a fresh conversation, that a finished change meets the whole goal.", "team": false, "tools": ["Read", "Bash", "Glob", "Grep"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["verdict", "behavior_change", "findings"], "verdicts": ["pass", "fail"], "effort": null, "must_search": false}}, "origin": {"location": "/home/user/repo", "is_url": false, "folder": "", "home": "e53e2e46318e78e5", "base": "fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2", "boundary": "fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2", "submodules": "", "excludes": "# git ls-files --others --exclude-from=.git/info/exclude\n# Lines that start with ''#'' are comments.\n# For a project mostly in C, the following would be a good set of\n# exclude patterns (uncomment them if you want to use them):\n# *.[oa]\n# *~\n", "dependencies": [], "ignored_paths": [], "checkout_differences": [], "secret_paths": [], "activated": [], "author": ["orchestrator", "orchestrator@localhost"], "filters": {"names": ["lfs"], "local_rules": "", "stored_base": "", "program_paths": [], "private_files": []}, "pre_commit_hook": ""}, "script": [], "resumes": 0, "resumed_after": 0, "goal_after": 0, "regate": false, "branch_name": "", "user_commit": "", "gate_revision": 0, "earlier_goals": [], "finished_commit": "", "has_evidence_rules": false, "later_bases": [], "rebase": null, "task": null, "retry_resume_count": 0, "earlier_sprint_count": 0}']
- [HSET, 'orchestrator:run:dcde937e', started, '1']
- [HSET, 'orchestrator:run:dcde937e', state, stopped]
- [HSET, 'orchestrator:run:dcde937e', token_limit, '100000000']
- [HSET, 'orchestrator:run:dcde937e', usd, '0.017324']
- [HSET, 'orchestrator:run:dcde937e', usd_limit, '20']
- [HSET, 'orchestrator:run:dcde937e', version, '4']
- [HSET, 'orchestrator:run:dcde937e:attachments', ancestors, '1']
- [HSET, 'orchestrator:run:dcde937e:attachments', ancestors#0, 33f4f43747d43638]
- [HSET, 'orchestrator:run:dcde937e:attachments', project, '1']
- [HSET, 'orchestrator:run:dcde937e:attachments', project#0, '']
- [HSET, 'orchestrator:run:dcde937e:attachments', 'score:0:227576aa59b28fa16fb8e6f53eacf2d673dd133e', '1']
- - HSET
  - orchestrator:run:dcde937e:attachments
  - score:0:227576aa59b28fa16fb8e6f53eacf2d673dd133e#0
  - !!binary |
    eJxFjtEKwjAMRX9Fgg8KRfYo/RWR0XWZC+2y0bQKjv272XT4dm/uzUlmCMQtWGiQfT+4FMBAJEYd
    oe/Hg9Ab7eF48i5v+qz5gBls56KggcmJoAK4xGigcxT/TnuJPNgZni4WRV4vlQEeSVRXq+7p0WOq
    SeoGc8b0wy5r0rbI9Q7UbtEH0YfV7beJBeztbiDw+PqWS0LZ6hJomrbV5QMQDkyx
- [HSET, 'orchestrator:run:dcde937e:attachments', 'score:0:a0d8666af86e24b8c2f69b7d054aee840520c23e', '1']
- - HSET
  - orchestrator:run:dcde937e:attachments
  - score:0:a0d8666af86e24b8c2f69b7d054aee840520c23e#0
  - !!binary |
    eJxFjtEKwjAMRX9lBB8Uikwf+ysio+syG9p1o2kVHPt3s+nw7d7ck5vM4Cl2oKHFaN1gkgcFgSLK
    CK0bK6Y36upwtCZv+iT5gBl0bwKjgskwoxTEEoKC3lD4O+ESWdAzPE0oUnm5nmsFcSQWU6/a0cNh
    aoibFnPG9Otd1qTrMDZ7o7BFPkTrV7cfp8igb3cFPo6vL1wS8oazp2naVpcPSKtM3A==
- [HSET, 'orchestrator:run:dcde937e:attachments', 'score:0:fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2', '1']
- - HSET
  - orchestrator:run:dcde937e:attachments
  - score:0:fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2#0
  - !!binary |
    eJxFjtEKwjAMRX9Fgg8KReZrf0VkdF1mQ7tuNK2CY/9uVh2+3Zt7cpMFPMUeNHQYrRtN8qAgUEQZ
    oXXTgemN+nA8WZOrPks+YgY9mMCoYDbMKAWxhKBgMBT+TrhEFvQCTxOKVF6bS6MgTsRiqnb0cJha
    4rbDnDH9etct6XuM7d4obJEP0frN7ccpMujbXYGP0+sLl4RccfY0z3V1/QBHvUza
- [XADD, 'orchestrator:run:dcde937e:events', 1799353260144-0, event, '{"kind":"started","text":"started","step":"0.1.0.gate"}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353260884-0, event, '{"kind":"finished","text":"metric 10, gate not met; size is 10, target 5 not reached","step":"0.1.0.gate"}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353260889-0, event, '{"kind":"round","text":"base: metric 10, gate not met; size is 10, target 5 not reached","round_number":0}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353260899-0, event, '{"kind":"started","text":"started","step":"1.1.0.solo"}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353261057-0, event, '{"kind":"called","text":"Bash mkdir -p \"$(dirname ''size'')\" && cat > ''size'' <<''END_OF_FILE'' 12 END_OF_FILE","step":"1.1.0.solo","tool_name":"Bash"}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353261097-0, event, '{"kind":"returned","text":"(no output)","step":"1.1.0.solo"}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353261099-0, event, '{"kind":"called","text":"Finish A worse size","step":"1.1.0.solo","tool_name":"Finish"}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353261110-0, event, '{"kind":"returned","text":"Finished.","step":"1.1.0.solo"}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353261141-0, event, '{"kind":"finished","text":"A worse size","step":"1.1.0.solo"}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353261151-0, event, '{"kind":"started","text":"started","step":"1.1.1.gate"}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353262013-0, event, '{"kind":"finished","text":"size went from 10 to 12 in 4 pairs of runs: worse, target 5 not reached","step":"1.1.1.gate","ok":false}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353262016-0, event, '{"kind":"round","text":"round 1 rejected: size went from 10 to 12 in 4 pairs of runs: worse, target 5 not reached; built on the base, 1 archived","ok":false,"round_number":1}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353262024-0, event, '{"kind":"started","text":"started","step":"2.1.0.solo"}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353262165-0, event, '{"kind":"called","text":"Bash mkdir -p \"$(dirname ''size'')\" && cat > ''size'' <<''END_OF_FILE'' 8 END_OF_FILE","step":"2.1.0.solo","tool_name":"Bash"}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353262222-0, event, '{"kind":"returned","text":"(no output)","step":"2.1.0.solo"}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353262224-0, event, '{"kind":"called","text":"Finish A better size","step":"2.1.0.solo","tool_name":"Finish"}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353262236-0, event, '{"kind":"returned","text":"Finished.","step":"2.1.0.solo"}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353262274-0, event, '{"kind":"finished","text":"A better size","step":"2.1.0.solo"}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353262282-0, event, '{"kind":"started","text":"started","step":"2.1.1.gate"}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353263196-0, event, '{"kind":"finished","text":"metric 8, gate not met; size went from 10 to 8 in 4 pairs of runs: better, target 5 not reached","step":"2.1.1.gate"}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353263198-0, event, '{"kind":"round","text":"round 2 accepted: metric 8, gate not met; size went from 10 to 8 in 4 pairs of runs: better, target 5 not reached; built on round 1, 1 archived","round_number":2}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353263205-0, event, '{"kind":"started","text":"started","step":"3.1.0.solo"}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353263331-0, event, '{"kind":"called","text":"Bash mkdir -p \"$(dirname ''size'')\" && cat > ''size'' <<''END_OF_FILE'' 3 END_OF_FILE","step":"3.1.0.solo","tool_name":"Bash"}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353263382-0, event, '{"kind":"returned","text":"(no output)","step":"3.1.0.solo"}']
- [XADD, 'orchestrator:run:dcde937e:events', 1799353263477-0, event, '{"kind":"ended","text":"stopped: stopped on request; the round in progress is kept for `resume`","ok":false}']
- [RPUSH, 'orchestrator:run:dcde937e:journal:1.1.0.solo', '{"kind":"said","text":"# Goal\nDo the work.\n\n# Gate\nbenchmark: echo size: $(cat size)\nHead: metric 10, gate not met.\nExisting tests, their data, runner settings and gate scripts are pinned: the originals must pass too.\nThe gate installs a new package only if the project''s manifest declares it.\n\n# The gate''s last output\n$ echo size: $(cat size)\nsize: 10\n\n# Your task\nYour files are those of the base (metric 10, gate not met). Try one new idea on them. A candidate that passes the tests is archived and built on later, even if it scores worse, so a bold step is welcome.\nThe best so far:\n- the base (metric 10, gate not met): no change\n\nRound 1 of at most 3. Your files become one commit; ignored files, $TMPDIR and processes are discarded. Later steps get only the files, your summary and Notes. Today is 2027-01-07.","purpose":"prompt","images":[],"core":"# Goal\nDo the work.\n\nYour files are those of the base (metric 10, gate not met). Try one new idea on them. A candidate that passes the tests is archived and built on later, even if it scores worse, so a bold step is welcome.\nThe best so far:\n- the base (metric 10, gate not met): no change","continued_step_id":""}']
- [RPUSH, 'orchestrator:run:dcde937e:journal:1.1.0.solo', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_5709_0","name":"Bash","input":{"command":"mkdir -p \"$(dirname ''size'')\" && cat > ''size'' <<''END_OF_FILE''\n12\nEND_OF_FILE"}}],"stop_reason":"tool_use","usage":{"input_tokens":1427,"output_tokens":54,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.0033940000000000003},"priced":true,"streamed":true,"reduced_max_tokens":null,"has_narration":true,"refusal_reason":""}']
- [RPUSH, 'orchestrator:run:dcde937e:journal:1.1.0.solo', '{"kind":"returned","call":"toolu_5709_0","text":"(no output)","failed":false,"images":[],"seen":{},"instructions":{},"report":null,"may_have_written":true,"snapshot":"b2e84443e9a98cbcb7e6cd7c9a19c603fd20e183"}']
- [RPUSH, 'orchestrator:run:dcde937e:journal:1.1.0.solo', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_6039_0","name":"Finish","input":{"summary":"A worse size"}}],"stop_reason":"tool_use","usage":{"input_tokens":1509,"output_tokens":36,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.003378},"priced":true,"streamed":true,"reduced_max_tokens":null,"has_narration":true,"refusal_reason":""}']
- [RPUSH, 'orchestrator:run:dcde937e:journal:1.1.0.solo', '{"kind":"returned","call":"toolu_6039_0","text":"Finished.","failed":false,"images":[],"seen":{},"instructions":{},"report":{"summary":"A worse size","done":false,"blocked":"","steps":[],"repair":false,"resolved":[],"findings":[],"proposals":[],"verdict":null,"behavior_change":true,"test_changes":[],"setup":"","start":""},"may_have_written":true,"snapshot":"b2e84443e9a98cbcb7e6cd7c9a19c603fd20e183"}']
- [RPUSH, 'orchestrator:run:dcde937e:journal:2.1.0.solo', '{"kind":"said","text":"# Goal\nDo the work.\n\n# Gate\nbenchmark: echo size: $(cat size)\nHead: metric 10, gate not met.\nExisting tests, their data, runner settings and gate scripts are pinned: the originals must pass too.\nThe gate installs a new package only if the project''s manifest declares it.\n\n# Earlier rounds\n1. archived (size went from 10 to 12 in 4 pairs of runs: worse, target 5 not reached; built on the base, 1 archived): A worse size\n\n# The gate''s last output\n$ echo size: $(cat size)\nsize: 12\n\n# Your task\nYour files are those of round 1 (metric 12, gate not met). Try one new idea on them. A candidate that passes the tests is archived and built on later, even if it scores worse, so a bold step is welcome.\nThe best so far:\n- the base (metric 10, gate not met): no change\n- round 1 (metric 12, gate not met): A worse size\n\nRound 2 of at most 3. Your files become one commit; ignored files, $TMPDIR and processes are discarded. Later steps get only the files, your summary and Notes. Today is 2027-01-07.","purpose":"prompt","images":[],"core":"# Goal\nDo the work.\n\nYour files are those of round 1 (metric 12, gate not met). Try one new idea on them. A candidate that passes the tests is archived and built on later, even if it scores worse, so a bold step is welcome.\nThe best so far:\n- the base (metric 10, gate not met): no change\n- round 1 (metric 12, gate not met): A worse size","continued_step_id":""}']
- [RPUSH, 'orchestrator:run:dcde937e:journal:2.1.0.solo', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_5911_0","name":"Bash","input":{"command":"mkdir -p \"$(dirname ''size'')\" && cat > ''size'' <<''END_OF_FILE''\n8\nEND_OF_FILE"}}],"stop_reason":"tool_use","usage":{"input_tokens":1477,"output_tokens":54,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.003494},"priced":true,"streamed":true,"reduced_max_tokens":null,"has_narration":true,"refusal_reason":""}']
- [RPUSH, 'orchestrator:run:dcde937e:journal:2.1.0.solo', '{"kind":"returned","call":"toolu_5911_0","text":"(no output)","failed":false,"images":[],"seen":{},"instructions":{},"report":null,"may_have_written":true,"snapshot":"6049cf09dd94348e87e9a7fa6157961fb5e822ff"}']
- [RPUSH, 'orchestrator:run:dcde937e:journal:2.1.0.solo', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_6240_0","name":"Finish","input":{"summary":"A better size"}}],"stop_reason":"tool_use","usage":{"input_tokens":1560,"output_tokens":37,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.00349},"priced":true,"streamed":true,"reduced_max_tokens":null,"has_narration":true,"refusal_reason":""}']
- [RPUSH, 'orchestrator:run:dcde937e:journal:2.1.0.solo', '{"kind":"returned","call":"toolu_6240_0","text":"Finished.","failed":false,"images":[],"seen":{},"instructions":{},"report":{"summary":"A better size","done":false,"blocked":"","steps":[],"repair":false,"resolved":[],"findings":[],"proposals":[],"verdict":null,"behavior_change":true,"test_changes":[],"setup":"","start":""},"may_have_written":true,"snapshot":"6049cf09dd94348e87e9a7fa6157961fb5e822ff"}']
- [RPUSH, 'orchestrator:run:dcde937e:journal:3.1.0.solo', '{"kind":"said","text":"# Goal\nDo the work.\n\n# Gate\nbenchmark: echo size: $(cat size)\nHead: metric 8, gate not met.\nExisting tests, their data, runner settings and gate scripts are pinned: the originals must pass too.\nThe gate installs a new package only if the project''s manifest declares it.\n\n# Earlier rounds\n1. archived (size went from 10 to 12 in 4 pairs of runs: worse, target 5 not reached; built on the base, 1 archived): A worse size\n2. accepted (metric 8, gate not met; size went from 10 to 8 in 4 pairs of runs: better, target 5 not reached; built on round 1, 1 archived): A better size\n\n# The gate''s last output\n$ echo size: $(cat size)\nsize: 8\n\n# Your task\nYour files are those of round 2 (metric 8, gate not met). Try one new idea on them. A candidate that passes the tests is archived and built on later, even if it scores worse, so a bold step is welcome.\nThe best so far:\n- round 2 (metric 8, gate not met): A better size\n- the base (metric 10, gate not met): no change\n- round 1 (metric 12, gate not met): A worse size\n\nRound 3 of at most 3. Your files become one commit; ignored files, $TMPDIR and processes are discarded. Today is 2027-01-07.","purpose":"prompt","images":[],"core":"# Goal\nDo the work.\n\nYour files are those of round 2 (metric 8, gate not met). Try one new idea on them. A candidate that passes the tests is archived and built on later, even if it scores worse, so a bold step is welcome.\nThe best so far:\n- round 2 (metric 8, gate not met): A better size\n- the base (metric 10, gate not met): no change\n- round 1 (metric 12, gate not met): A worse size","continued_step_id":""}']
- [RPUSH, 'orchestrator:run:dcde937e:journal:3.1.0.solo', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_6059_0","name":"Bash","input":{"command":"mkdir -p \"$(dirname ''size'')\" && cat > ''size'' <<''END_OF_FILE''\n3\nEND_OF_FILE"}}],"stop_reason":"tool_use","usage":{"input_tokens":1514,"output_tokens":54,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.003568},"priced":true,"streamed":true,"reduced_max_tokens":null,"has_narration":true,"refusal_reason":""}']
- [RPUSH, 'orchestrator:run:dcde937e:journal:3.1.0.solo', '{"kind":"returned","call":"toolu_6059_0","text":"(no output)","failed":false,"images":[],"seen":{},"instructions":{},"report":null,"may_have_written":true,"snapshot":"9b74f73b0a288c5c5f6435e8c0ada54515b84114"}']
- [XADD, 'orchestrator:run:dcde937e:milestones', 1799353260889-0, event, '{"kind":"round","text":"base: metric 10, gate not met; size is 10, target 5 not reached","round_number":0}']
- [XADD, 'orchestrator:run:dcde937e:milestones', 1799353262016-0, event, '{"kind":"round","text":"round 1 rejected: size went from 10 to 12 in 4 pairs of runs: worse, target 5 not reached; built on the base, 1 archived","ok":false,"round_number":1}']
- [XADD, 'orchestrator:run:dcde937e:milestones', 1799353263198-0, event, '{"kind":"round","text":"round 2 accepted: metric 8, gate not met; size went from 10 to 8 in 4 pairs of runs: better, target 5 not reached; built on round 1, 1 archived","round_number":2}']
- [XADD, 'orchestrator:run:dcde937e:milestones', 1799353263477-0, event, '{"kind":"ended","text":"stopped: stopped on request; the round in progress is kept for `resume`","ok":false}']
- [SADD, 'orchestrator:run:dcde937e:open', 3.1.0.solo]
- [HSET, 'orchestrator:run:dcde937e:packs', 227576aa59b28fa16fb8e6f53eacf2d673dd133e, '1']
- - HSET
  - orchestrator:run:dcde937e:packs
  - 227576aa59b28fa16fb8e6f53eacf2d673dd133e#0
  - !!binary |
    ZmZmNWFiNDdlMWQwYjYzYzFlOGFkOWMyODUwYjUxYTJmYzlkMTVlMgpQQUNLAAAAAgAAAAOeEXic
    nYxLCsIwFEXnWUXmIuTl2xQRXYHgDpKXF1poG0nTiau3OCoOvbPD5ZxWibiF3AFm4aBzqEWyQEYD
    YfQ6ELrkAMmqiOwVKi2N55xNiNoRJBGtQqAuJI+yMyIaCDKjT2BIsrC1oVReKg60thraDpcj3aaC
    YRrK2q4cnPfKKGklP4l9DMs8j63R3wF255G+gXV8E2OPg3h+bkvPEybyytHPVbYl9VyyDwWdXIag
    AnicMzQwMDMxUSjOrEplcF3yu/R2mwPDBXHGA9+XSqTs9V21HwC5Kg04Mnics+ACAAB8AEOErg6s
    EK9qZkwpNMRfYlqXLQqFfQ==
- [HSET, 'orchestrator:run:dcde937e:packs', a0d8666af86e24b8c2f69b7d054aee840520c23e, '1']
- - HSET
  - orchestrator:run:dcde937e:packs
  - a0d8666af86e24b8c2f69b7d054aee840520c23e#0
  - !!binary |
    ZmZmNWFiNDdlMWQwYjYzYzFlOGFkOWMyODUwYjUxYTJmYzlkMTVlMgpQQUNLAAAAAgAAAAOdEXic
    nY1NCsIwEIX3OcXsRcg0pm1ERE8geIPp/FBBG0lTBE9vl+LSt/t4fO/VograGaLIICZeInlsWsSE
    vmfDsAseE3nj1tyTik4VzCzSsOsUxQ9tYNSeJHHTRz9EpMY4CUZtHC11zAVy4VHnWqiucPim0z0z
    3cc81yNgl1KIYf2GjV/jOD8et1r17wF3hlcus8J8e6tzly9ve12mPQiLptDpT5WXSfaA7gNw9Fvk
    oAJ4nDM0MDAzMVEozqxKZfDg0C/60H6uLn959BzH6xa16866VAMAr9MM0zN4nDM04gIAAQQAbjnY
    +3RY/v2G4YJtgbXlx4gXFGwP
- [HSET, 'orchestrator:run:dcde937e:packs', fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2, '1']
- - HSET
  - orchestrator:run:dcde937e:packs
  - fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2#0
  - !!binary |
    ClBBQ0sAAAACAAAAA58MeJyNizEOwjAMAPe8wjtLU8dNIiHEL5iT2FYRLUFpOvB7Ci/ghhtOut5E
    IEYOrAUDR9EyyEQ8DjhxUs0j8VFyEa/WvFKTZwdEderQO88OJwySsyXLPoeklFQIXabso0l7n2uD
    fZMG56+vSy1pmevWL2B9jEg4UoTTcGBKXdd77/L3YG61PSC/oc/ye8wH5Ik/SaACeJwzNDAwMzFR
    KM6sSmX4OvNRd9eGGyePVnnkdB5ZKqx7+vImANfoD1YzeJwzNOACAAEAAGwWw/5wSUMv/DkunWTT
    hxGWJOL8ww==
- [HSET, 'orchestrator:run:dcde937e:results', 0.1.0.gate, '{"step":{"round":0,"role":"gate","attempt":1,"index":0,"start":"fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2","parent":"","task":"","after":[],"declared_changes":[],"repaired_round":null,"batch":[]},"commit":"fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2","tree":"","change":{"files":0,"added":0,"removed":0},"report":null,"verdict":{"accepted":true,"reason":"metric 10, gate not met; size is 10, target 5 not reached","standing":{"checks":[{"kind":"benchmark","line":"echo size: $(cat size)","met":false,"passed":null,"failed":null,"metric":{"value":10.0,"noise":0.0,"higher_is_better":false},"hidden_failed":0,"unchecked":false,"pins":[],"known_failures":0,"skipped":0}]},"gain":false,"unproven":false,"viable":true,"gained":[],"lost":[],"notes":[],"output":"$ echo size: $(cat size)\nsize: 10","evidence":null},"problem":"","crashed":false,"notes":null,"batch":[],"base_verdict":null}']
- [HSET, 'orchestrator:run:dcde937e:results', 1.1.0.solo, '{"step":{"round":1,"role":"solo","attempt":1,"index":0,"start":"fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2","parent":"fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2","task":"Your files are those of the base (metric 10, gate not met). Try one new idea on them. A candidate that passes the tests is archived and built on later, even if it scores worse, so a bold step is welcome.\nThe best so far:\n- the base (metric 10, gate not met): no change","after":[],"declared_changes":[],"repaired_round":null,"batch":[]},"commit":"a0d8666af86e24b8c2f69b7d054aee840520c23e","tree":"e7f11ddbdfd0d5a0126119108cf1343019a0fc6f","change":{"files":1,"added":1,"removed":1},"report":{"summary":"A worse size","done":false,"blocked":"","steps":[],"repair":false,"resolved":[],"findings":[],"proposals":[],"verdict":null,"behavior_change":true,"test_changes":[],"setup":"","start":""},"verdict":null,"problem":"","crashed":false,"notes":null,"batch":[],"base_verdict":null}']
- [HSET, 'orchestrator:run:dcde937e:results', 1.1.1.gate, '{"step":{"round":1,"role":"gate","attempt":1,"index":1,"start":"a0d8666af86e24b8c2f69b7d054aee840520c23e","parent":"fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2","task":"","after":["1.1.0.solo"],"declared_changes":[],"repaired_round":null,"batch":[]},"commit":"a0d8666af86e24b8c2f69b7d054aee840520c23e","tree":"","change":{"files":0,"added":0,"removed":0},"report":null,"verdict":{"accepted":false,"reason":"size went from 10 to 12 in 4 pairs of runs: worse, target 5 not reached","standing":{"checks":[{"kind":"benchmark","line":"echo size: $(cat size)","met":false,"passed":null,"failed":null,"metric":{"value":12.0,"noise":0.0,"higher_is_better":false},"hidden_failed":0,"unchecked":false,"pins":[],"known_failures":0,"skipped":0}]},"gain":false,"unproven":false,"viable":true,"gained":[],"lost":[],"notes":[],"output":"$ echo size: $(cat size)\nsize: 12","evidence":null},"problem":"","crashed":false,"notes":null,"batch":[],"base_verdict":null}']
- [HSET, 'orchestrator:run:dcde937e:results', 2.1.0.solo, '{"step":{"round":2,"role":"solo","attempt":1,"index":0,"start":"a0d8666af86e24b8c2f69b7d054aee840520c23e","parent":"fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2","task":"Your files are those of round 1 (metric 12, gate not met). Try one new idea on them. A candidate that passes the tests is archived and built on later, even if it scores worse, so a bold step is welcome.\nThe best so far:\n- the base (metric 10, gate not met): no change\n- round 1 (metric 12, gate not met): A worse size","after":[],"declared_changes":[],"repaired_round":null,"batch":[]},"commit":"227576aa59b28fa16fb8e6f53eacf2d673dd133e","tree":"61f81cf07187c40d61e541ecb94aec7d71ce63bc","change":{"files":1,"added":1,"removed":1},"report":{"summary":"A better size","done":false,"blocked":"","steps":[],"repair":false,"resolved":[],"findings":[],"proposals":[],"verdict":null,"behavior_change":true,"test_changes":[],"setup":"","start":""},"verdict":null,"problem":"","crashed":false,"notes":null,"batch":[],"base_verdict":null}']
- [HSET, 'orchestrator:run:dcde937e:results', 2.1.1.gate, '{"step":{"round":2,"role":"gate","attempt":1,"index":1,"start":"227576aa59b28fa16fb8e6f53eacf2d673dd133e","parent":"fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2","task":"","after":["2.1.0.solo"],"declared_changes":[],"repaired_round":null,"batch":[]},"commit":"227576aa59b28fa16fb8e6f53eacf2d673dd133e","tree":"","change":{"files":0,"added":0,"removed":0},"report":null,"verdict":{"accepted":true,"reason":"metric 8, gate not met; size went from 10 to 8 in 4 pairs of runs: better, target 5 not reached","standing":{"checks":[{"kind":"benchmark","line":"echo size: $(cat size)","met":false,"passed":null,"failed":null,"metric":{"value":8.0,"noise":0.0,"higher_is_better":false},"hidden_failed":0,"unchecked":false,"pins":[],"known_failures":0,"skipped":0}]},"gain":true,"unproven":false,"viable":true,"gained":[],"lost":[],"notes":[],"output":"$ echo size: $(cat size)\nsize: 8","evidence":null},"problem":"","crashed":false,"notes":null,"batch":[],"base_verdict":null}']
- [RPUSH, 'orchestrator:run:dcde937e:rounds', '{"number":0,"steps":["0.1.0.gate"],"parent":"fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2","candidate":"fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2","accepted":true,"reason":"metric 10, gate not met; size is 10, target 5 not reached","summary":"","done":false,"claimed":false,"blocked":"","crash":"","gain":false,"unproven":false,"measured":{"checks":[{"kind":"benchmark","line":"echo size: $(cat size)","met":false,"passed":null,"failed":null,"metric":{"value":10.0,"noise":0.0,"higher_is_better":false},"hidden_failed":0,"unchecked":false,"pins":[],"known_failures":0,"skipped":0}]},"head":"fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2","standing":{"checks":[{"kind":"benchmark","line":"echo size: $(cat size)","met":false,"passed":null,"failed":null,"metric":{"value":10.0,"noise":0.0,"higher_is_better":false},"hidden_failed":0,"unchecked":false,"pins":[],"known_failures":0,"skipped":0}]},"delivered":"fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2","ever_met":false,"findings":[],"proposals":[],"archived":[],"gate_revision":0,"is_remeasurement":false,"declared_changes":[],"concerns":[],"evidence":null,"inherited_evidence":null,"review_items":[],"assessment":null,"closing_summary":"","repaired_round":null,"notes_step_ids":[],"is_rebase":false,"batch":[],"base_task_ids":[]}']
- [RPUSH, 'orchestrator:run:dcde937e:rounds', '{"number":1,"steps":["1.1.0.solo","1.1.1.gate"],"parent":"fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2","candidate":"a0d8666af86e24b8c2f69b7d054aee840520c23e","accepted":false,"reason":"size went from 10 to 12 in 4 pairs of runs: worse, target 5 not reached; built on the base, 1 archived","summary":"A worse size","done":false,"claimed":false,"blocked":"","crash":"","gain":false,"unproven":false,"measured":{"checks":[{"kind":"benchmark","line":"echo size: $(cat size)","met":false,"passed":null,"failed":null,"metric":{"value":12.0,"noise":0.0,"higher_is_better":false},"hidden_failed":0,"unchecked":false,"pins":[],"known_failures":0,"skipped":0}]},"head":"fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2","standing":{"checks":[{"kind":"benchmark","line":"echo size: $(cat size)","met":false,"passed":null,"failed":null,"metric":{"value":10.0,"noise":0.0,"higher_is_better":false},"hidden_failed":0,"unchecked":false,"pins":[],"known_failures":0,"skipped":0}]},"delivered":"fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2","ever_met":false,"findings":[],"proposals":[],"archived":[{"commit":"a0d8666af86e24b8c2f69b7d054aee840520c23e","tree":"e7f11ddbdfd0d5a0126119108cf1343019a0fc6f","round":1,"standing":{"checks":[{"kind":"benchmark","line":"echo size: $(cat size)","met":false,"passed":null,"failed":null,"metric":{"value":12.0,"noise":0.0,"higher_is_better":false},"hidden_failed":0,"unchecked":false,"pins":[],"known_failures":0,"skipped":0}]},"summary":"A worse size"}],"gate_revision":0,"is_remeasurement":false,"declared_changes":[],"concerns":[],"evidence":null,"inherited_evidence":null,"review_items":[],"assessment":null,"closing_summary":"","repaired_round":null,"notes_step_ids":[],"is_rebase":false,"batch":[],"base_task_ids":[]}']
- [RPUSH, 'orchestrator:run:dcde937e:rounds', '{"number":2,"steps":["2.1.0.solo","2.1.1.gate"],"parent":"a0d8666af86e24b8c2f69b7d054aee840520c23e","candidate":"227576aa59b28fa16fb8e6f53eacf2d673dd133e","accepted":true,"reason":"metric 8, gate not met; size went from 10 to 8 in 4 pairs of runs: better, target 5 not reached; built on round 1, 1 archived","summary":"A better size","done":false,"claimed":false,"blocked":"","crash":"","gain":true,"unproven":false,"measured":{"checks":[{"kind":"benchmark","line":"echo size: $(cat size)","met":false,"passed":null,"failed":null,"metric":{"value":8.0,"noise":0.0,"higher_is_better":false},"hidden_failed":0,"unchecked":false,"pins":[],"known_failures":0,"skipped":0}]},"head":"227576aa59b28fa16fb8e6f53eacf2d673dd133e","standing":{"checks":[{"kind":"benchmark","line":"echo size: $(cat size)","met":false,"passed":null,"failed":null,"metric":{"value":8.0,"noise":0.0,"higher_is_better":false},"hidden_failed":0,"unchecked":false,"pins":[],"known_failures":0,"skipped":0}]},"delivered":"227576aa59b28fa16fb8e6f53eacf2d673dd133e","ever_met":false,"findings":[],"proposals":[],"archived":[{"commit":"227576aa59b28fa16fb8e6f53eacf2d673dd133e","tree":"61f81cf07187c40d61e541ecb94aec7d71ce63bc","round":2,"standing":{"checks":[{"kind":"benchmark","line":"echo size: $(cat size)","met":false,"passed":null,"failed":null,"metric":{"value":8.0,"noise":0.0,"higher_is_better":false},"hidden_failed":0,"unchecked":false,"pins":[],"known_failures":0,"skipped":0}]},"summary":"A better size"}],"gate_revision":0,"is_remeasurement":false,"declared_changes":[],"concerns":[],"evidence":null,"inherited_evidence":null,"review_items":[],"assessment":null,"closing_summary":"","repaired_round":null,"notes_step_ids":[],"is_rebase":false,"batch":[],"base_task_ids":[]}']
- [HSET, 'orchestrator:run:dcde937e:snapshots:3.1.0.solo', 9b74f73b0a288c5c5f6435e8c0ada54515b84114, '1']
- - HSET
  - orchestrator:run:dcde937e:snapshots:3.1.0.solo
  - 9b74f73b0a288c5c5f6435e8c0ada54515b84114#0
  - !!binary |
    MjI3NTc2YWE1OWIyOGZhMTZmYjhlNmY1M2VhY2YyZDY3M2RkMTMzZQpQQUNLAAAAAgAAAAOXDnic
    ncwxDsMgDEDRnVOwdwk4hiBVVa9igxGVklCBe/9m7Ny/veXrELHgWdbihKl6yIiSFoaE3iVBhwuv
    uTBjBfOmIada7yPGQISJ/VbJhcqbhIoglKsvIUIpDkAMfbT1YfvITaYO0gv3Xz33nmlvferDupgS
    IPgA9rZcmdyP46Uqfw/MPOk9W1fzBdj6SaSgAnicMzQwMDMxUSjOrEplYCjlu8N+zTH2DPs65sCX
    ltVMStt3AQCcdwrsMnicM+YCAAByAD6pSJ5U1u0zlSvIwxoB1Kcq741GOQ==
- [HSET, 'orchestrator:run:dcde937e:step:0.1.0.gate', action, started]
- [HSET, 'orchestrator:run:dcde937e:step:0.1.0.gate', beat, '1799353260884']
- [HSET, 'orchestrator:run:dcde937e:step:0.1.0.gate', claims, '1']
- [HSET, 'orchestrator:run:dcde937e:step:0.1.0.gate', fence, '1799353260140']
- [HSET, 'orchestrator:run:dcde937e:step:0.1.0.gate', lease, '0']
- [HSET, 'orchestrator:run:dcde937e:step:0.1.0.gate', ms, '744']
- [HSET, 'orchestrator:run:dcde937e:step:0.1.0.gate', not_before, '1799353260884']
- [HSET, 'orchestrator:run:dcde937e:step:0.1.0.gate', published, '0']
- [HSET, 'orchestrator:run:dcde937e:step:0.1.0.gate', published_at, '1799353260100']
- [HSET, 'orchestrator:run:dcde937e:step:0.1.0.gate', step, '{"round":0,"role":"gate","attempt":1,"index":0,"start":"fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2","parent":"","task":"","after":[],"declared_changes":[],"repaired_round":null,"batch":[]}']
- [HSET, 'orchestrator:run:dcde937e:step:0.1.0.gate', token, 85796818424c76e4]
- [HSET, 'orchestrator:run:dcde937e:step:0.1.0.gate', worker, worker-1@host]
- [HSET, 'orchestrator:run:dcde937e:step:0.1.0.gate', writes, '3']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.0.solo', action, Finish A worse size]
- [HSET, 'orchestrator:run:dcde937e:step:1.1.0.solo', beat, '1799353261141']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.0.solo', claims, '1']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.0.solo', fence, '1799353260896']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.0.solo', input_tokens, '2936']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.0.solo', lease, '0']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.0.solo', ms, '245']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.0.solo', not_before, '1799353261141']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.0.solo', output_tokens, '90']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.0.solo', published, '0']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.0.solo', published_at, '1799353260892']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.0.solo', step, '{"round":1,"role":"solo","attempt":1,"index":0,"start":"fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2","parent":"fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2","task":"Your files are those of the base (metric 10, gate not met). Try one new idea on them. A candidate that passes the tests is archived and built on later, even if it scores worse, so a bold step is welcome.\nThe best so far:\n- the base (metric 10, gate not met): no change","after":[],"declared_changes":[],"repaired_round":null,"batch":[]}']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.0.solo', token, 13a4ed6e0a29dcfd]
- [HSET, 'orchestrator:run:dcde937e:step:1.1.0.solo', usd, '0.006772']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.0.solo', worker, worker-1@host]
- [HSET, 'orchestrator:run:dcde937e:step:1.1.0.solo', writes, '7']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.1.gate', action, started]
- [HSET, 'orchestrator:run:dcde937e:step:1.1.1.gate', beat, '1799353262013']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.1.gate', claims, '1']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.1.gate', fence, '1799353261149']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.1.gate', lease, '0']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.1.gate', ms, '864']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.1.gate', not_before, '1799353262013']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.1.gate', published, '0']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.1.gate', published_at, '1799353261143']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.1.gate', step, '{"round":1,"role":"gate","attempt":1,"index":1,"start":"a0d8666af86e24b8c2f69b7d054aee840520c23e","parent":"fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2","task":"","after":["1.1.0.solo"],"declared_changes":[],"repaired_round":null,"batch":[]}']
- [HSET, 'orchestrator:run:dcde937e:step:1.1.1.gate', token, f68819f43a9d693b]
- [HSET, 'orchestrator:run:dcde937e:step:1.1.1.gate', worker, worker-1@host]
- [HSET, 'orchestrator:run:dcde937e:step:1.1.1.gate', writes, '3']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.0.solo', action, Finish A better size]
- [HSET, 'orchestrator:run:dcde937e:step:2.1.0.solo', beat, '1799353262273']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.0.solo', claims, '1']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.0.solo', fence, '1799353262022']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.0.solo', input_tokens, '3037']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.0.solo', lease, '0']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.0.solo', ms, '251']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.0.solo', not_before, '1799353262273']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.0.solo', output_tokens, '91']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.0.solo', published, '0']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.0.solo', published_at, '1799353262017']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.0.solo', step, '{"round":2,"role":"solo","attempt":1,"index":0,"start":"a0d8666af86e24b8c2f69b7d054aee840520c23e","parent":"fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2","task":"Your files are those of round 1 (metric 12, gate not met). Try one new idea on them. A candidate that passes the tests is archived and built on later, even if it scores worse, so a bold step is welcome.\nThe best so far:\n- the base (metric 10, gate not met): no change\n- round 1 (metric 12, gate not met): A worse size","after":[],"declared_changes":[],"repaired_round":null,"batch":[]}']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.0.solo', token, 08d1766c906ed977]
- [HSET, 'orchestrator:run:dcde937e:step:2.1.0.solo', usd, '0.006984']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.0.solo', worker, worker-1@host]
- [HSET, 'orchestrator:run:dcde937e:step:2.1.0.solo', writes, '7']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.1.gate', action, started]
- [HSET, 'orchestrator:run:dcde937e:step:2.1.1.gate', beat, '1799353263196']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.1.gate', claims, '1']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.1.gate', fence, '1799353262281']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.1.gate', lease, '0']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.1.gate', ms, '915']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.1.gate', not_before, '1799353263196']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.1.gate', published, '0']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.1.gate', published_at, '1799353262276']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.1.gate', step, '{"round":2,"role":"gate","attempt":1,"index":1,"start":"227576aa59b28fa16fb8e6f53eacf2d673dd133e","parent":"fff5ab47e1d0b63c1e8ad9c2850b51a2fc9d15e2","task":"","after":["2.1.0.solo"],"declared_changes":[],"repaired_round":null,"batch":[]}']
- [HSET, 'orchestrator:run:dcde937e:step:2.1.1.gate', token, fa3a35d7a0caa35c]
- [HSET, 'orchestrator:run:dcde937e:step:2.1.1.gate', worker, worker-1@host]
- [HSET, 'orchestrator:run:dcde937e:step:2.1.1.gate', writes, '3']
- [HSET, 'orchestrator:run:dcde937e:step:3.1.0.solo', action, '']
- [HSET, 'orchestrator:run:dcde937e:step:3.1.0.solo', beat, '1799353263789']
- [HSET, 'orchestrator:run:dcde937e:step:3.1.0.solo', claims, '1']
- [HSET, 'orchestrator:run:dcde937e:step:3.1.0.solo', fence, '1799353263204']
- [HSET, 'orchestrator:run:dcde937e:step:3.1.0.solo', input_tokens, '1514']
- [HSET, 'orchestrator:run:dcde937e:step:3.1.0.solo', lease, '0']
- [HSET, 'orchestrator:run:dcde937e:step:3.1.0.solo', ms, '585']
- [HSET, 'orchestrator:run:dcde937e:step:3.1.0.solo', not_before, '1799353263789']
- [HSET, 'orchestrator:run:dcde937e:step:3.1.0.solo', output_tokens, '54']
- [HSET, 'orchestrator:run:dcde937e:step:3.1.0.solo', published, '0']
- [HSET, 'orchestrator:run:dcde937e:step:3.1.0.solo', published_at, '1799353263200']
- [HSET, 'orchestrator:run:dcde937e:step:3.1.0.solo', step, '{"round":3,"role":"solo","attempt":1,"index":0,"start":"227576aa59b28fa16fb8e6f53eacf2d673dd133e","parent":"227576aa59b28fa16fb8e6f53eacf2d673dd133e","task":"Your files are those of round 2 (metric 8, gate not met). Try one new idea on them. A candidate that passes the tests is archived and built on later, even if it scores worse, so a bold step is welcome.\nThe best so far:\n- round 2 (metric 8, gate not met): A better size\n- the base (metric 10, gate not met): no change\n- round 1 (metric 12, gate not met): A worse size","after":[],"declared_changes":[],"repaired_round":null,"batch":[]}']
- [HSET, 'orchestrator:run:dcde937e:step:3.1.0.solo', token, 8b9eb736d1e010e8]
- [HSET, 'orchestrator:run:dcde937e:step:3.1.0.solo', usd, '0.003568']
- [HSET, 'orchestrator:run:dcde937e:step:3.1.0.solo', wait_reason, '']
- [HSET, 'orchestrator:run:dcde937e:step:3.1.0.solo', worker, worker-1@host]
- [HSET, 'orchestrator:run:dcde937e:step:3.1.0.solo', writes, '6']
- [SADD, 'orchestrator:run:dcde937e:steps', 0.1.0.gate, 1.1.0.solo, 1.1.1.gate, 2.1.0.solo, 2.1.1.gate, 3.1.0.solo]
- [ZADD, 'orchestrator:runs', 1799353260065, dcde937e]
expected:
  diff: 'diff --git a/size b/size

    index f599e28..45a4fb7 100644

    --- a/size

    +++ b/size

    @@ -1 +1 @@

    -10

    +8

    '
  events:
  - id: 1799353260144-0
    images: []
    is_continuation: false
    kind: started
    ok: true
    round_number: null
    step: 0.1.0.gate
    text: started
    tool_name: ''
  - id: 1799353260884-0
    images: []
    is_continuation: false
    kind: finished
    ok: true
    round_number: null
    step: 0.1.0.gate
    text: metric 10, gate not met; size is 10, target 5 not reached
    tool_name: ''
  - id: 1799353260889-0
    images: []
    is_continuation: false
    kind: round
    ok: true
    round_number: 0
    step: ''
    text: 'base: metric 10, gate not met; size is 10, target 5 not reached'
    tool_name: ''
  - id: 1799353260899-0
    images: []
    is_continuation: false
    kind: started
    ok: true
    round_number: null
    step: 1.1.0.solo
    text: started
    tool_name: ''
  - id: 1799353261057-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 1.1.0.solo
    text: Bash mkdir -p "$(dirname 'size')" && cat > 'size' <<'END_OF_FILE' 12 END_OF_FILE
    tool_name: Bash
  - id: 1799353261097-0
    images: []
    is_continuation: false
    kind: returned
    ok: true
    round_number: null
    step: 1.1.0.solo
    text: (no output)
    tool_name: ''
  - id: 1799353261099-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 1.1.0.solo
    text: Finish A worse size
    tool_name: Finish
  - id: 1799353261110-0
    images: []
    is_continuation: false
    kind: returned
    ok: true
    round_number: null
    step: 1.1.0.solo
    text: Finished.
    tool_name: ''
  - id: 1799353261141-0
    images: []
    is_continuation: false
    kind: finished
    ok: true
    round_number: null
    step: 1.1.0.solo
    text: A worse size
    tool_name: ''
  - id: 1799353261151-0
    images: []
    is_continuation: false
    kind: started
    ok: true
    round_number: null
    step: 1.1.1.gate
    text: started
    tool_name: ''
  - id: 1799353262013-0
    images: []
    is_continuation: false
    kind: finished
    ok: false
    round_number: null
    step: 1.1.1.gate
    text: 'size went from 10 to 12 in 4 pairs of runs: worse, target 5 not reached'
    tool_name: ''
  - id: 1799353262016-0
    images: []
    is_continuation: false
    kind: round
    ok: false
    round_number: 1
    step: ''
    text: 'round 1 rejected: size went from 10 to 12 in 4 pairs of runs: worse, target 5 not reached; built on the base, 1 archived'
    tool_name: ''
  - id: 1799353262024-0
    images: []
    is_continuation: false
    kind: started
    ok: true
    round_number: null
    step: 2.1.0.solo
    text: started
    tool_name: ''
  - id: 1799353262165-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 2.1.0.solo
    text: Bash mkdir -p "$(dirname 'size')" && cat > 'size' <<'END_OF_FILE' 8 END_OF_FILE
    tool_name: Bash
  - id: 1799353262222-0
    images: []
    is_continuation: false
    kind: returned
    ok: true
    round_number: null
    step: 2.1.0.solo
    text: (no output)
    tool_name: ''
  - id: 1799353262224-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 2.1.0.solo
    text: Finish A better size
    tool_name: Finish
  - id: 1799353262236-0
    images: []
    is_continuation: false
    kind: returned
    ok: true
    round_number: null
    step: 2.1.0.solo
    text: Finished.
    tool_name: ''
  - id: 1799353262274-0
    images: []
    is_continuation: false
    kind: finished
    ok: true
    round_number: null
    step: 2.1.0.solo
    text: A better size
    tool_name: ''
  - id: 1799353262282-0
    images: []
    is_continuation: false
    kind: started
    ok: true
    round_number: null
    step: 2.1.1.gate
    text: started
    tool_name: ''
  - id: 1799353263196-0
    images: []
    is_continuation: false
    kind: finished
    ok: true
    round_number: null
    step: 2.1.1.gate
    text: 'metric 8, gate not met; size went from 10 to 8 in 4 pairs of runs: better, target 5 not reached'
    tool_name: ''
  - id: 1799353263198-0
    images: []
    is_continuation: false
    kind: round
    ok: true
    round_number: 2
    step: ''
    text: 'round 2 accepted: metric 8, gate not met; size went from 10 to 8 in 4 pairs of runs: better, target 5 not reached; built on round 1, 1 archived'
    tool_name: ''
  - id: 1799353263205-0
    images: []
    is_continuation: false
    kind: started
    ok: true
    round_number: null
    step: 3.1.0.solo
    text: started
    tool_name: ''
  - id: 1799353263331-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 3.1.0.solo
    text: Bash mkdir -p "$(dirname 'size')" && cat > 'size' <<'END_OF_FILE' 3 END_OF_FILE
    tool_name: Bash
  - id: 1799353263382-0
    images: []
    is_continuation: false
    kind: returned
    ok: true
    round_number: null
    step: 3.1.0.solo
    text: (no output)
    tool_name: ''
  - id: 1799353263477-0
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
    branch: orchestrator/dcde937e
    cause: null
    created: 1799353260.065
    earlier_goals: []
    evidence: null
    goal: Do the work.
    id: dcde937e
    mode: evolve
    pause_requested: false
    reason: stopped on request; the round in progress is kept for `resume`
    repo: /home/user/repo
    review_items: []
    review_off: false
    round: 3
    rounds:
    - accepted: false
      number: 1
      outcome: rejected
      reason: 'size went from 10 to 12 in 4 pairs of runs: worse, target 5 not reached; built on the base, 1 archived'
      repaired_round: null
      roles: [solo]
      summary: A worse size
      unproven: false
    - accepted: true
      number: 2
      outcome: accepted
      reason: 'metric 8, gate not met; size went from 10 to 8 in 4 pairs of runs: better, target 5 not reached; built on round 1, 1 archived'
      repaired_round: null
      roles: [solo]
      summary: A better size
      unproven: false
    scripted: false
    seconds: 3.604
    spending:
      roles:
        gate:
          seconds: 2.523
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 0, output_tokens: 0, usd: 0.0}
        solo:
          seconds: 1.081
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 7487, output_tokens: 235, usd: 0.017324}
      rounds:
        '0':
          seconds: 0.744
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 0, output_tokens: 0, usd: 0.0}
        '1':
          seconds: 1.109
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 2936, output_tokens: 90, usd: 0.006772}
        '2':
          seconds: 1.166
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 3037, output_tokens: 91, usd: 0.006984}
        '3':
          seconds: 0.585
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 1514, output_tokens: 54, usd: 0.003568}
    standing:
      checks:
      - failed: null
        hidden_failed: 0
        kind: benchmark
        known_failures: 0
        line: 'echo size: $(cat size)'
        met: false
        metric: {higher_is_better: false, noise: 0.0, value: 8.0}
        passed: null
        pins: []
        skipped: 0
        unchecked: false
    state: stopped
    task_count: 0
    tasks: []
    unpriced: ''
    unverified: false
    usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 7487, output_tokens: 235, usd: 0.017324}
