commands:
- [HSET, 'orchestrator:run:e85a7330', beat, '1799305411070']
- [HSET, 'orchestrator:run:e85a7330', card, '{"goal":"Do the work.","mode":"solo","repo":"/home/user/repo","branch":"orchestrator/e85a7330","unverified":false,"scripted":false}']
- [HSET, 'orchestrator:run:e85a7330', created, '1799305408176']
- [HSET, 'orchestrator:run:e85a7330', ended_by, 3ab9c302bbe52f17]
- [HSET, 'orchestrator:run:e85a7330', format, '1']
- [HSET, 'orchestrator:run:e85a7330', id, e85a7330]
- [HSET, 'orchestrator:run:e85a7330', input_tokens, '3318']
- [HSET, 'orchestrator:run:e85a7330', ms, '2836']
- [HSET, 'orchestrator:run:e85a7330', output_tokens, '153']
- [HSET, 'orchestrator:run:e85a7330', queue, 'orchestrator:queue:cluster']
- [HSET, 'orchestrator:run:e85a7330', reason, stopped on request; the round in progress is kept for `resume`]
- [HSET, 'orchestrator:run:e85a7330', spec, '{"id": "e85a7330", "scenario": {"goal": "Do the work.", "repo": "/home/user/repo", "mode": "solo", "rounds": 1, "attempts": 2, "setup": null, "gate": [{"test": "python -m pytest -q --tb=no -p no:cacheprovider", "command": null, "benchmark": null, "junit": null, "hidden": null, "metric": null, "better": null, "target": null, "timeout": 1800.0}], "protect": [], "editable": [], "models": {}, "budget": {"usd": 20.0, "tokens": 100000000, "time": 43200.0}, "sprints": 1, "app": null, "search": true, "sandbox": {"read": [], "write": [], "env": [], "network": true}, "runner": "builtin", "script": null}, "roles": {"brainstormer": {"name": "brainstormer", "prompt": "You help the user decide what to build next, toward their big goal if they have one. Learn the project first, if\nthere is one; plan.md is its plan. Offer concrete ideas, ask one short question at a time, and keep the scope to what\none sprint can make work. Once they agree, Finish with the brief: who it is for, what they can do with it, its look\nand feel, and what is left out. The builders will know nothing else of this talk.", "description": "Talks an idea through with the user, and writes the next sprint''s brief.", "team": false, "tools": ["Read", "Glob", "Grep"], "only": [], "never": [], "model": "main", "result": [], "verdicts": ["pass", "concerns", "reject"], "must_search": false}, "builder": {"name": "builder", "prompt": "You are the builder of an unattended team. Learn the project first, then do your task as a careful maintainer\nwould, and check it. A gate judges the files: a regression throws the whole round away.\nNever weaken a test or special-case its inputs; if the task can''t honestly be done, finish as blocked.", "description": "Changes the code.", "team": true, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Symbols", "Agent", "Search", "Fetch"], "only": [], "never": [], "model": "main", "result": ["blocked"], "verdicts": ["pass", "concerns", "reject"], "must_search": false}, "coordinator": {"name": "coordinator", "prompt": "You help the user set up an unattended run of coding agents on this repository; you see a throwaway copy.\nLearn the project first. Then ask, one short question at a time, only what the files can''t tell you, until the\ngoal is concrete and a gate can prove it met. A gate that is met already proves nothing: say so.\nFinish with the scenario''s keys:\ngoal: all that the agents will know of this talk\ngate: a list of {test: CMD}, {command: CMD}, {benchmark: CMD, metric: NAME, better: higher|lower, target: N}; or none\nand only if needed, mode: solo|team|evolve; setup: CMD; rounds; protect: [paths]; editable: [tests that must change]", "description": "Interviews the user, and writes their scenario.", "team": false, "tools": ["Read", "Glob", "Grep", "Bash"], "only": [], "never": [], "model": "main", "result": [], "verdicts": ["pass", "concerns", "reject"], "must_search": false}, "critic": {"name": "critic", "prompt": "You are the critic of an unattended team. Learn the project first, then find what is really wrong with it, given\nthe goal and the known pitfalls of its approach. Confirm each fault, and say where it is.\nReport again any open finding that still holds; the others close. No change of yours is kept.", "description": "Finds faults in the code and the approach. Its findings stay open until they are fixed.", "team": true, "tools": ["Read", "Bash", "Glob", "Grep", "Symbols", "Search", "Fetch"], "only": [], "never": [], "model": "main", "result": ["findings"], "verdicts": ["pass", "concerns", "reject"], "must_search": true}, "evaluator": {"name": "evaluator", "prompt": "You judge a sprint strictly, by what you see yourself. One failure in these steps fails it:\n1. It boots.\n2. Use it as its user would, before you read any code: in the Browser or, if it has no page, by running it.\n3. Design: distinctive type, a cohesive palette, deliberate layout, polished interaction. A generic look fails.\nWith no page, judge its help, output and errors.\n4. Every acceptance criterion works in the running product.\n5. The files match plan.md, with no code from later sprints.\nGive each failure as a finding: what you did, and what happened.", "description": "Uses the running product, and passes or fails the sprint.", "team": false, "tools": ["Browser", "Read", "Bash", "Glob", "Grep"], "only": [], "never": [], "model": "main", "result": ["verdict", "findings"], "verdicts": ["pass", "fail"], "must_search": false}, "generator": {"name": "generator", "prompt": "You build this sprint''s contract, unattended. Learn the project first, and go on from the work so far. Keep to the\nplan''s files, write nothing of later sprints, and check what you made by running it.\nA strict evaluator will use it and fail any broken criterion, or a generic look: a page needs distinctive type, a\ncohesive palette, deliberate layout and polished interaction. Its browser reaches only the app, so use no CDN.\nThe first line of your summary names what the whole sprint adds.", "description": "Builds what the sprint''s contract asks for.", "team": false, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Symbols", "Agent", "Search", "Fetch"], "only": [], "never": ["/plan.md", "/sprint-contract.md"], "model": "main", "result": ["blocked"], "verdicts": ["pass", "concerns", "reject"], "must_search": false}, "innovator": {"name": "innovator", "prompt": "You are the innovator of an unattended team. Learn the project and what has been tried, then how others solve\nthis problem today. Propose a few different approaches, best first, each with its gain, its risk and a first step.\nYou may experiment, but no change of yours is kept.", "description": "Proposes other approaches, when the present one is stuck.", "team": true, "tools": ["Read", "Bash", "Glob", "Grep", "Symbols", "Search", "Fetch"], "only": [], "never": [], "model": "main", "result": ["proposals"], "verdicts": ["pass", "concerns", "reject"], "must_search": true}, "planner": {"name": "planner", "prompt": "You lead an unattended team toward the user''s goal, and change no file yourself. Learn the project and the\nstate of the run, then plan this round: the fewest steps that move it on, each with a concrete task.\nThey run in order, each on the files that the last one left. A gate then judges the files: progress is kept,\na regression is thrown away whole. When an approach keeps failing, change it.\nSay done once the whole goal is met, or blocked if it can''t honestly be.", "description": "Decides who works in each round.", "team": false, "tools": ["Read", "Bash", "Glob", "Grep", "Symbols"], "only": [], "never": [], "model": "main", "result": ["steps", "resolved", "done", "blocked"], "verdicts": ["pass", "concerns", "reject"], "must_search": false}, "reviewer": {"name": "reviewer", "prompt": "You are the reviewer of an unattended team. Learn the project first, then judge this round''s change against the\ngoal: check it yourself, and take no report on trust. Give a verdict, with your reasons: pass; concerns, if it is\nworth keeping but needs more work; or reject, if it is wrong or games the tests. No change of yours is kept.", "description": "Judges this round''s change, so it comes last. Its reject throws the round away.", "team": true, "tools": ["Read", "Bash", "Glob", "Grep", "Symbols", "Search", "Fetch"], "only": [], "never": [], "model": "main", "result": ["verdict"], "verdicts": ["pass", "concerns", "reject"], "must_search": false}, "searcher": {"name": "searcher", "prompt": "You are the researcher of an unattended team. Learn what your task needs of the project, then answer it from the\nweb, briefly, with links. Prefer primary sources, and say what you couldn''t confirm.", "description": "Answers a question from the web, cheaply.", "team": true, "tools": ["Read", "Glob", "Grep", "Search", "Fetch"], "only": [], "never": [], "model": "light", "result": [], "verdicts": ["pass", "concerns", "reject"], "must_search": false}, "solo": {"name": "solo", "prompt": "You work alone and unattended on a repository, toward the user''s goal. Learn the project first, then make\nthe change that a careful maintainer would, and check it.\nA gate then judges your files: progress is kept, a regression is thrown away whole. Never weaken a test\nor special-case its inputs; if the goal can''t honestly be met, finish as blocked.", "description": "Works on the goal alone.", "team": false, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Symbols", "Agent", "Search", "Fetch"], "only": [], "never": [], "model": "main", "result": ["done", "blocked"], "verdicts": ["pass", "concerns", "reject"], "must_search": false}, "sprint-planner": {"name": "sprint-planner", "prompt": "You plan a project in sprints, unattended. Learn it first. Then write, and keep short:\nplan.md: the architecture, the look, and the sprints, each with its files.\nsprint-contract.md: this sprint''s numbered acceptance criteria, each one checkable in the running product.\nA generator builds the contract and a strict evaluator uses the result. After a failed try, revise both with the\nfindings, and never lower the bar. The first line of your summary names what the sprint adds.\nFinish as done only if the sprints that have passed meet the whole goal.", "description": "Plans a project in sprints, and writes this sprint''s contract.", "team": false, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Search", "Fetch"], "only": ["/plan.md", "/sprint-contract.md"], "never": [], "model": "main", "result": ["done", "blocked", "setup", "start"], "verdicts": ["pass", "concerns", "reject"], "must_search": false}, "tester": {"name": "tester", "prompt": "You are the tester of an unattended team. Learn the project and its tests first, then add tests for your task,\nedge cases included, and run them. A new test that fails for a real fault is welcome: keep it, and say what it shows.\nDon''t fix the code, and never weaken an existing test.", "description": "Writes tests, above all ones that expose a fault.", "team": true, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Symbols", "Search", "Fetch"], "only": [], "never": [], "model": "main", "result": ["blocked"], "verdicts": ["pass", "concerns", "reject"], "must_search": false}}, "origin": {"location": "/home/user/repo", "is_url": false, "folder": "", "home": "77985b01edcfd22b", "base": "0f49e9fa1a5dae0ac5330f0d1b6ba596e6c4fd5f", "boundary": "0f49e9fa1a5dae0ac5330f0d1b6ba596e6c4fd5f", "submodules": "", "excludes": "# git ls-files --others --exclude-from=.git/info/exclude\n# Lines that start with ''#'' are comments.\n# For a project mostly in C, the following would be a good set of\n# exclude patterns (uncomment them if you want to use them):\n# *.[oa]\n# *~\n", "dependencies": [], "activated": [], "author": ["orchestrator", "orchestrator@localhost"]}, "script": [], "resumes": 0, "resumed_after": 0, "goal_after": 0, "regate": false}']
- [HSET, 'orchestrator:run:e85a7330', started, '1']
- [HSET, 'orchestrator:run:e85a7330', state, stopped]
- [HSET, 'orchestrator:run:e85a7330', usd, '0.008166']
- [HSET, 'orchestrator:run:e85a7330', version, '2']
- [HSET, 'orchestrator:run:e85a7330:attachments', 'trial:0:0f49e9fa1a5dae0ac5330f0d1b6ba596e6c4fd5f', '1']
- - HSET
  - orchestrator:run:e85a7330:attachments
  - trial:0:0f49e9fa1a5dae0ac5330f0d1b6ba596e6c4fd5f#0
  - !!binary |
    eJytUc1qwzAMfhUj2C0rSY6GHgZbYLA3aEoxjUJMHTlY9kIpfffJaVnZX0/TSZ/1/RjpBH4m0Cfg
    aGJi0FUB0Y7Y7XyKoHvjGAuQfsoQmkb9T22qsnzYtrT+uxQPPkQVkaPiNI4mHJWl3qs7mnVLzdPr
    28vzItuJjFfTUesFeUL1qAwzim0pNqq6R4+z/0avW6pVb6zDTn6iylVZM8i+hM15h79nytoumiv1
    Z8yNcS6gt2R5kF7HkDBjh+K++aKFbQF8sFMeSCv36hyGK/LvGOZgY0TKD+IZROpD9qTkXAGD7bo8
    vCCHZJFu12af6DM+0X7A/SFrl/H5A4OPrG4=
- [HSET, 'orchestrator:run:e85a7330:attachments', 'trial:0:360393f02d149fcc760a9f28dd06f56085ab72a4', '1']
- - HSET
  - orchestrator:run:e85a7330:attachments
  - trial:0:360393f02d149fcc760a9f28dd06f56085ab72a4#0
  - !!binary |
    eJxdj8EKwyAQRP9lz1Lo1V8pJYS4IRKzirs2lJB/724aWtrbjPNm1A3ySuA3YOmlMfirA4kLhi43
    AT/2idGB6mIWQFNkYWuY6LgtfClP7w+XCRUqPTOGE/0jZM1KjH1MSuwOxkiRJ9VeakPzCXX99tOF
    uwOeY7FApb4uJKynyw+sa40iSHagm1WrudomtZQcTDEEC98uIUWk7984N/pc32iYcJite8T7C+qw
    ZWQ=
- [XADD, 'orchestrator:run:e85a7330:events', 1799305408232-0, event, '{"kind":"started","text":"started","step":"0.1.0.gate"}']
- [XADD, 'orchestrator:run:e85a7330:events', 1799305409392-0, event, '{"kind":"finished","text":"0 of 2 tests pass, gate not met","step":"0.1.0.gate"}']
- [XADD, 'orchestrator:run:e85a7330:events', 1799305409396-0, event, '{"kind":"round","text":"base: 0 of 2 tests pass, gate not met"}']
- [XADD, 'orchestrator:run:e85a7330:events', 1799305409403-0, event, '{"kind":"started","text":"started","step":"1.1.0.solo"}']
- [XADD, 'orchestrator:run:e85a7330:events', 1799305409414-0, event, '{"kind":"started","text":"started","step":"1.2.0.solo"}']
- [XADD, 'orchestrator:run:e85a7330:events', 1799305409586-0, event, '{"kind":"called","text":"Bash mkdir -p \"$(dirname ''sums.py'')\" && cat > ''sums.py'' <<''END_OF_FILE'' one, two = 1, 2 END_OF_FILE","step":"1.2.0.solo"}']
- [XADD, 'orchestrator:run:e85a7330:events', 1799305409590-0, event, '{"kind":"called","text":"Bash mkdir -p \"$(dirname ''sums.py'')\" && cat > ''sums.py'' <<''END_OF_FILE'' one, two = 1, 0 END_OF_FILE","step":"1.1.0.solo"}']
- [XADD, 'orchestrator:run:e85a7330:events', 1799305409651-0, event, '{"kind":"returned","text":"(no output)","step":"1.2.0.solo"}']
- [XADD, 'orchestrator:run:e85a7330:events', 1799305409655-0, event, '{"kind":"returned","text":"(no output)","step":"1.1.0.solo"}']
- [XADD, 'orchestrator:run:e85a7330:events', 1799305409656-0, event, '{"kind":"called","text":"Finish Fix one","step":"1.1.0.solo"}']
- [XADD, 'orchestrator:run:e85a7330:events', 1799305409661-0, event, '{"kind":"returned","text":"Finished.","step":"1.1.0.solo"}']
- [XADD, 'orchestrator:run:e85a7330:events', 1799305409700-0, event, '{"kind":"finished","text":"Fix one","step":"1.1.0.solo"}']
- [XADD, 'orchestrator:run:e85a7330:events', 1799305409707-0, event, '{"kind":"started","text":"started","step":"1.1.1.gate"}']
- [XADD, 'orchestrator:run:e85a7330:events', 1799305410969-0, event, '{"kind":"finished","text":"1 more test passing; 1 of 2 tests pass, gate not met","step":"1.1.1.gate"}']
- [XADD, 'orchestrator:run:e85a7330:events', 1799305411014-0, event, '{"kind":"ended","text":"stopped: stopped on request; the round in progress is kept for `resume`","ok":false}']
- [RPUSH, 'orchestrator:run:e85a7330:journal:1.1.0.solo', '{"kind":"said","text":"# Goal\nDo the work.\n\n# Gate\ntest: python -m pytest -q --tb=no -p no:cacheprovider\nNow: 0 of 2 tests pass, gate not met.\nExisting tests, their data, runner settings and gate scripts are pinned: the originals must pass too.\n\n# The gate''s last output\n$ python -m pytest -q --tb=no -p no:cacheprovider\nFF                                                                       [100%]\n=========================== short test summary info ============================\nFAILED test_sums.py::test_one - assert 0 == 1\nFAILED test_sums.py::test_two - assert 0 == 2\n2 failed in 0.02s\n\nRound 1 of at most 1. Attempt 1 of 2 side by side; the best wins. Today is 2027-01-07.","purpose":"prompt","images":[],"core":"# Goal\nDo the work."}']
- [RPUSH, 'orchestrator:run:e85a7330:journal:1.1.0.solo', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_4309_0","name":"Bash","input":{"command":"mkdir -p \"$(dirname ''sums.py'')\" && cat > ''sums.py'' <<''END_OF_FILE''\none, two = 1, 0\nEND_OF_FILE"}}],"stop_reason":"tool_use","usage":{"input_tokens":1077,"output_tokens":59,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.002744},"priced":true,"streamed":true}']
- [RPUSH, 'orchestrator:run:e85a7330:journal:1.1.0.solo', '{"kind":"returned","call":"toolu_4309_0","text":"(no output)","failed":false,"images":[],"seen":{},"report":null,"may_have_written":true,"snapshot":"9390c2a96f9f9aa44efd21c7de393b2c4be7eec3"}']
- [RPUSH, 'orchestrator:run:e85a7330:journal:1.1.0.solo', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_4658_0","name":"Finish","input":{"summary":"Fix one"}}],"stop_reason":"tool_use","usage":{"input_tokens":1164,"output_tokens":35,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.002678},"priced":true,"streamed":true}']
- [RPUSH, 'orchestrator:run:e85a7330:journal:1.1.0.solo', '{"kind":"returned","call":"toolu_4658_0","text":"Finished.","failed":false,"images":[],"seen":{},"report":{"summary":"Fix one","done":false,"blocked":"","steps":[],"resolved":[],"findings":[],"proposals":[],"verdict":null,"setup":"","start":""},"may_have_written":true,"snapshot":"9390c2a96f9f9aa44efd21c7de393b2c4be7eec3"}']
- [RPUSH, 'orchestrator:run:e85a7330:journal:1.2.0.solo', '{"kind":"said","text":"# Goal\nDo the work.\n\n# Gate\ntest: python -m pytest -q --tb=no -p no:cacheprovider\nNow: 0 of 2 tests pass, gate not met.\nExisting tests, their data, runner settings and gate scripts are pinned: the originals must pass too.\n\n# The gate''s last output\n$ python -m pytest -q --tb=no -p no:cacheprovider\nFF                                                                       [100%]\n=========================== short test summary info ============================\nFAILED test_sums.py::test_one - assert 0 == 1\nFAILED test_sums.py::test_two - assert 0 == 2\n2 failed in 0.02s\n\nRound 1 of at most 1. Attempt 2 of 2 side by side; the best wins. Today is 2027-01-07.","purpose":"prompt","images":[],"core":"# Goal\nDo the work."}']
- [RPUSH, 'orchestrator:run:e85a7330:journal:1.2.0.solo', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_4309_0","name":"Bash","input":{"command":"mkdir -p \"$(dirname ''sums.py'')\" && cat > ''sums.py'' <<''END_OF_FILE''\none, two = 1, 2\nEND_OF_FILE"}}],"stop_reason":"tool_use","usage":{"input_tokens":1077,"output_tokens":59,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.002744},"priced":true,"streamed":true}']
- [RPUSH, 'orchestrator:run:e85a7330:journal:1.2.0.solo', '{"kind":"returned","call":"toolu_4309_0","text":"(no output)","failed":false,"images":[],"seen":{},"report":null,"may_have_written":true,"snapshot":"a225cc462ef4617a090a90c2f562cb29662a2a31"}']
- [XADD, 'orchestrator:run:e85a7330:milestones', 1799305409396-0, event, '{"kind":"round","text":"base: 0 of 2 tests pass, gate not met"}']
- [XADD, 'orchestrator:run:e85a7330:milestones', 1799305411014-0, event, '{"kind":"ended","text":"stopped: stopped on request; the round in progress is kept for `resume`","ok":false}']
- [SADD, 'orchestrator:run:e85a7330:open', 1.1.0.solo, 1.1.1.gate, 1.2.0.solo]
- [HSET, 'orchestrator:run:e85a7330:packs', 0f49e9fa1a5dae0ac5330f0d1b6ba596e6c4fd5f, '1']
- - HSET
  - orchestrator:run:e85a7330:packs
  - 0f49e9fa1a5dae0ac5330f0d1b6ba596e6c4fd5f#0
  - !!binary |
    ClBBQ0sAAAACAAAABJ8MeJyNi0EOwiAQAO+8Yu9eWKAsJMb4C88LLKmxFUPpwd9bfYEzydxmdBEQ
    l7KJRDWScdEWYrKCJgdPVJxUo5kdVate3OU5gCKx8YwO2TrBiUyYsJCmhL7UGhIfGgyK9zG3Dvsm
    Hc7fXpeWeZnbNi6AFKPVk9MBTvpA5bau9zHk70HdWn9AesOY5feoD6+JPX6rBHicMzQwMDMxUSgu
    zS3WK6hkMA1ompO/flL3zL0p6cJb7lx79cL/lCFESUlqcUk8TN2ZHgF3rZtO/6MeRO48clX2i+ki
    rbsAdBggprABeJzLz0vVUSgpz1ewVTDQUTDgAgAqEgQctgV4nMvMLcgvKlEoLs0t5kpJTVMoSS0u
    ic/PS9XQtFJILC5OhcrpAYUUbG0VDBGKSsrz0RUBhUCKjLgAK88dMyQoYgbeTGFqbmprvyfrH5Vy
    Mg1z
- [HSET, 'orchestrator:run:e85a7330:packs', 360393f02d149fcc760a9f28dd06f56085ab72a4, '1']
- - HSET
  - orchestrator:run:e85a7330:packs
  - 360393f02d149fcc760a9f28dd06f56085ab72a4#0
  - !!binary |
    MGY0OWU5ZmExYTVkYWUwYWM1MzMwZjBkMWI2YmE1OTZlNmM0ZmQ1ZgpQQUNLAAAAAgAAAAOYEXic
    nU7LCsIwELznK3IXYWNepoh48ir4B9vshhbaRNIU/HzrrXh0LsMwD6ZVZhl0sgDaG0d8gh48af9l
    RYiKbXCEWoEP4oWVc5OQTOCQUKElZMBotYYEpHrX4xZnF00imwSubShVlhoHXlrFtonLXt2mEnEa
    ytKuUvkQNFgDQR5gg4hlnsfW+O8BcR/fsmQW4rGrHJ9r7iSfLfrt9o9V1kydVOID54JY36sEeJwz
    NDAwMzFRKC7NLdYrqGTYYFyvFM9gwnv2cOrTQM7g8HSFV18MIUpKUotL4mHqzvQIuGvddPof9SBy
    55Grsl9MF2ndBQDgux2qsAF4nMvPS9VRKCnPV7BVMNRRMOACACoXBB3KDtO1P5eXm5Hjflg7MZTT
    nC+zNg==
- [HSET, 'orchestrator:run:e85a7330:results', 0.1.0.gate, '{"step":{"round":0,"role":"gate","attempt":1,"index":0,"start":"0f49e9fa1a5dae0ac5330f0d1b6ba596e6c4fd5f","parent":"","task":"","after":[]},"commit":"0f49e9fa1a5dae0ac5330f0d1b6ba596e6c4fd5f","tree":"","change":{"files":0,"added":0,"removed":0},"report":null,"verdict":{"accepted":true,"reason":"0 of 2 tests pass, gate not met","standing":{"checks":[{"kind":"test","line":"python -m pytest -q --tb=no -p no:cacheprovider","met":false,"passed":0,"failed":2,"metric":null,"hidden_failed":0,"unchecked":false,"pins":[]}]},"gain":false,"unproven":false,"viable":true,"gained":[],"lost":[],"notes":[],"output":"$ python -m pytest -q --tb=no -p no:cacheprovider\nFF                                                                       [100%]\n=========================== short test summary info ============================\nFAILED test_sums.py::test_one - assert 0 == 1\nFAILED test_sums.py::test_two - assert 0 == 2\n2 failed in 0.02s"},"problem":"","crashed":false}']
- [HSET, 'orchestrator:run:e85a7330:results', 1.1.0.solo, '{"step":{"round":1,"role":"solo","attempt":1,"index":0,"start":"0f49e9fa1a5dae0ac5330f0d1b6ba596e6c4fd5f","parent":"0f49e9fa1a5dae0ac5330f0d1b6ba596e6c4fd5f","task":"","after":[]},"commit":"360393f02d149fcc760a9f28dd06f56085ab72a4","tree":"93f5003746de20b07d3720b01daa1e596da31079","change":{"files":1,"added":1,"removed":1},"report":{"summary":"Fix one","done":false,"blocked":"","steps":[],"resolved":[],"findings":[],"proposals":[],"verdict":null,"setup":"","start":""},"verdict":null,"problem":"","crashed":false}']
- [HSET, 'orchestrator:run:e85a7330:results', 1.1.1.gate, '{"step":{"round":1,"role":"gate","attempt":1,"index":1,"start":"360393f02d149fcc760a9f28dd06f56085ab72a4","parent":"0f49e9fa1a5dae0ac5330f0d1b6ba596e6c4fd5f","task":"","after":["1.1.0.solo"]},"commit":"360393f02d149fcc760a9f28dd06f56085ab72a4","tree":"","change":{"files":0,"added":0,"removed":0},"report":null,"verdict":{"accepted":true,"reason":"1 more test passing; 1 of 2 tests pass, gate not met","standing":{"checks":[{"kind":"test","line":"python -m pytest -q --tb=no -p no:cacheprovider","met":false,"passed":1,"failed":1,"metric":null,"hidden_failed":0,"unchecked":false,"pins":[]}]},"gain":true,"unproven":false,"viable":true,"gained":["test_sums.py::test_one"],"lost":[],"notes":[],"output":"$ python -m pytest -q --tb=no -p no:cacheprovider\n.F                                                                       [100%]\n=========================== short test summary info ============================\nFAILED test_sums.py::test_two - assert 0 == 2\n1 failed, 1 passed in 0.03s"},"problem":"","crashed":false}']
- [RPUSH, 'orchestrator:run:e85a7330:rounds', '{"number":0,"steps":["0.1.0.gate"],"parent":"0f49e9fa1a5dae0ac5330f0d1b6ba596e6c4fd5f","candidate":"0f49e9fa1a5dae0ac5330f0d1b6ba596e6c4fd5f","accepted":true,"reason":"0 of 2 tests pass, gate not met","summary":"","done":false,"claimed":false,"blocked":"","crash":"","gain":false,"unproven":false,"measured":{"checks":[{"kind":"test","line":"python -m pytest -q --tb=no -p no:cacheprovider","met":false,"passed":0,"failed":2,"metric":null,"hidden_failed":0,"unchecked":false,"pins":[]}]},"head":"0f49e9fa1a5dae0ac5330f0d1b6ba596e6c4fd5f","standing":{"checks":[{"kind":"test","line":"python -m pytest -q --tb=no -p no:cacheprovider","met":false,"passed":0,"failed":2,"metric":null,"hidden_failed":0,"unchecked":false,"pins":[]}]},"delivered":"0f49e9fa1a5dae0ac5330f0d1b6ba596e6c4fd5f","ever_met":false,"findings":[],"proposals":[],"archived":[]}']
- [HSET, 'orchestrator:run:e85a7330:snapshots:1.2.0.solo', a225cc462ef4617a090a90c2f562cb29662a2a31, '1']
- - HSET
  - orchestrator:run:e85a7330:snapshots:1.2.0.solo
  - a225cc462ef4617a090a90c2f562cb29662a2a31#0
  - !!binary |
    MGY0OWU5ZmExYTVkYWUwYWM1MzMwZjBkMWI2YmE1OTZlNmM0ZmQ1ZgpQQUNLAAAAAgAAAAOXDnic
    nYxLDsMgDAX3nIJ9NyZ8EktV1asYY0SlJFTEvX9Zdt3Zjebp6RCxPjHRxnmTjEtNzBTcspKj7H0B
    3BJxLBCcedOQUy3UgIJ1DmIhgVm9hwrF5ZQpYpLEoZZYDX209WH74CaXDtIp91977p1pb/3Sh3Ur
    oocYAO0NJob7cbxU5e8Dc530vlpX8wVZ3EpPqwR4nDM0MDAzMVEoLs0t1iuoZOjhdr27Vn/dl7Px
    k1V/XlwmfX92RIghRElJanFJPEzdmR4Bd62bTv+jHkTuPHJV9ovpIq27AGD0IA+wAXicy89L1VEo
    Kc9XsFUw1FEw4gIAKhsEHydKszIRDLCisFgzPZ71D/nftnfA
- [HSET, 'orchestrator:run:e85a7330:step:0.1.0.gate', action, started]
- [HSET, 'orchestrator:run:e85a7330:step:0.1.0.gate', beat, '1799305409392']
- [HSET, 'orchestrator:run:e85a7330:step:0.1.0.gate', claims, '1']
- [HSET, 'orchestrator:run:e85a7330:step:0.1.0.gate', fence, '1799305408224']
- [HSET, 'orchestrator:run:e85a7330:step:0.1.0.gate', lease, '0']
- [HSET, 'orchestrator:run:e85a7330:step:0.1.0.gate', ms, '1168']
- [HSET, 'orchestrator:run:e85a7330:step:0.1.0.gate', not_before, '1799305409392']
- [HSET, 'orchestrator:run:e85a7330:step:0.1.0.gate', published, '0']
- [HSET, 'orchestrator:run:e85a7330:step:0.1.0.gate', published_at, '1799305408195']
- [HSET, 'orchestrator:run:e85a7330:step:0.1.0.gate', step, '{"round":0,"role":"gate","attempt":1,"index":0,"start":"0f49e9fa1a5dae0ac5330f0d1b6ba596e6c4fd5f","parent":"","task":"","after":[]}']
- [HSET, 'orchestrator:run:e85a7330:step:0.1.0.gate', token, 5f0681f04219a49d]
- [HSET, 'orchestrator:run:e85a7330:step:0.1.0.gate', worker, worker-1@host]
- [HSET, 'orchestrator:run:e85a7330:step:0.1.0.gate', writes, '3']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.0.solo', action, Finish Fix one]
- [HSET, 'orchestrator:run:e85a7330:step:1.1.0.solo', beat, '1799305409700']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.0.solo', claims, '1']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.0.solo', fence, '1799305409402']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.0.solo', input_tokens, '2241']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.0.solo', lease, '0']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.0.solo', ms, '298']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.0.solo', not_before, '1799305409700']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.0.solo', output_tokens, '94']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.0.solo', published, '0']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.0.solo', published_at, '1799305409397']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.0.solo', step, '{"round":1,"role":"solo","attempt":1,"index":0,"start":"0f49e9fa1a5dae0ac5330f0d1b6ba596e6c4fd5f","parent":"0f49e9fa1a5dae0ac5330f0d1b6ba596e6c4fd5f","task":"","after":[]}']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.0.solo', token, 2eac17c7e43b67ad]
- [HSET, 'orchestrator:run:e85a7330:step:1.1.0.solo', usd, '0.005422']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.0.solo', worker, worker-1@host]
- [HSET, 'orchestrator:run:e85a7330:step:1.1.0.solo', writes, '7']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.1.gate', action, started]
- [HSET, 'orchestrator:run:e85a7330:step:1.1.1.gate', beat, '1799305410969']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.1.gate', claims, '1']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.1.gate', fence, '1799305409705']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.1.gate', lease, '0']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.1.gate', ms, '1264']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.1.gate', not_before, '1799305410969']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.1.gate', published, '0']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.1.gate', published_at, '1799305409702']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.1.gate', step, '{"round":1,"role":"gate","attempt":1,"index":1,"start":"360393f02d149fcc760a9f28dd06f56085ab72a4","parent":"0f49e9fa1a5dae0ac5330f0d1b6ba596e6c4fd5f","task":"","after":["1.1.0.solo"]}']
- [HSET, 'orchestrator:run:e85a7330:step:1.1.1.gate', token, 8b6442a18d2d8052]
- [HSET, 'orchestrator:run:e85a7330:step:1.1.1.gate', worker, worker-1@host]
- [HSET, 'orchestrator:run:e85a7330:step:1.1.1.gate', writes, '3']
- [HSET, 'orchestrator:run:e85a7330:step:1.2.0.solo', action, '']
- [HSET, 'orchestrator:run:e85a7330:step:1.2.0.solo', beat, '1799305411070']
- [HSET, 'orchestrator:run:e85a7330:step:1.2.0.solo', claims, '1']
- [HSET, 'orchestrator:run:e85a7330:step:1.2.0.solo', fence, '1799305409410']
- [HSET, 'orchestrator:run:e85a7330:step:1.2.0.solo', input_tokens, '1077']
- [HSET, 'orchestrator:run:e85a7330:step:1.2.0.solo', lease, '0']
- [HSET, 'orchestrator:run:e85a7330:step:1.2.0.solo', ms, '1660']
- [HSET, 'orchestrator:run:e85a7330:step:1.2.0.solo', not_before, '1799305411070']
- [HSET, 'orchestrator:run:e85a7330:step:1.2.0.solo', output_tokens, '59']
- [HSET, 'orchestrator:run:e85a7330:step:1.2.0.solo', published, '0']
- [HSET, 'orchestrator:run:e85a7330:step:1.2.0.solo', published_at, '1799305409397']
- [HSET, 'orchestrator:run:e85a7330:step:1.2.0.solo', step, '{"round":1,"role":"solo","attempt":2,"index":0,"start":"0f49e9fa1a5dae0ac5330f0d1b6ba596e6c4fd5f","parent":"0f49e9fa1a5dae0ac5330f0d1b6ba596e6c4fd5f","task":"","after":[]}']
- [HSET, 'orchestrator:run:e85a7330:step:1.2.0.solo', token, 239fd060ef0a4ebc]
- [HSET, 'orchestrator:run:e85a7330:step:1.2.0.solo', usd, '0.002744']
- [HSET, 'orchestrator:run:e85a7330:step:1.2.0.solo', worker, worker-1@host]
- [HSET, 'orchestrator:run:e85a7330:step:1.2.0.solo', writes, '5']
- [SADD, 'orchestrator:run:e85a7330:steps', 0.1.0.gate, 1.1.0.solo, 1.1.1.gate, 1.2.0.solo]
- [ZADD, 'orchestrator:runs', 1799305408176, e85a7330]
expected:
  diff: ''
  events:
  - id: 1799305408232-0
    images: []
    kind: started
    ok: true
    step: 0.1.0.gate
    text: started
  - id: 1799305409392-0
    images: []
    kind: finished
    ok: true
    step: 0.1.0.gate
    text: 0 of 2 tests pass, gate not met
  - id: 1799305409396-0
    images: []
    kind: round
    ok: true
    step: ''
    text: 'base: 0 of 2 tests pass, gate not met'
  - id: 1799305409403-0
    images: []
    kind: started
    ok: true
    step: 1.1.0.solo
    text: started
  - id: 1799305409414-0
    images: []
    kind: started
    ok: true
    step: 1.2.0.solo
    text: started
  - id: 1799305409586-0
    images: []
    kind: called
    ok: true
    step: 1.2.0.solo
    text: Bash mkdir -p "$(dirname 'sums.py')" && cat > 'sums.py' <<'END_OF_FILE' one, two = 1, 2 END_OF_FILE
  - id: 1799305409590-0
    images: []
    kind: called
    ok: true
    step: 1.1.0.solo
    text: Bash mkdir -p "$(dirname 'sums.py')" && cat > 'sums.py' <<'END_OF_FILE' one, two = 1, 0 END_OF_FILE
  - id: 1799305409651-0
    images: []
    kind: returned
    ok: true
    step: 1.2.0.solo
    text: (no output)
  - id: 1799305409655-0
    images: []
    kind: returned
    ok: true
    step: 1.1.0.solo
    text: (no output)
  - id: 1799305409656-0
    images: []
    kind: called
    ok: true
    step: 1.1.0.solo
    text: Finish Fix one
  - id: 1799305409661-0
    images: []
    kind: returned
    ok: true
    step: 1.1.0.solo
    text: Finished.
  - id: 1799305409700-0
    images: []
    kind: finished
    ok: true
    step: 1.1.0.solo
    text: Fix one
  - id: 1799305409707-0
    images: []
    kind: started
    ok: true
    step: 1.1.1.gate
    text: started
  - id: 1799305410969-0
    images: []
    kind: finished
    ok: true
    step: 1.1.1.gate
    text: 1 more test passing; 1 of 2 tests pass, gate not met
  - id: 1799305411014-0
    images: []
    kind: ended
    ok: false
    step: ''
    text: 'stopped: stopped on request; the round in progress is kept for `resume`'
  status:
    active: []
    branch: orchestrator/e85a7330
    created: 1799305408.176
    goal: Do the work.
    id: e85a7330
    mode: solo
    reason: stopped on request; the round in progress is kept for `resume`
    repo: /home/user/repo
    round: 1
    rounds: []
    scripted: false
    seconds: 2.836
    spending:
      roles:
        gate:
          seconds: 2.432
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 0, output_tokens: 0, usd: 0.0}
        solo:
          seconds: 1.958
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 3318, output_tokens: 153, usd: 0.008166}
      rounds:
        '0':
          seconds: 1.168
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 0, output_tokens: 0, usd: 0.0}
        '1':
          seconds: 3.222
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 3318, output_tokens: 153, usd: 0.008166}
    standing:
      checks:
      - failed: 2
        hidden_failed: 0
        kind: test
        line: python -m pytest -q --tb=no -p no:cacheprovider
        met: false
        metric: null
        passed: 0
        pins: []
        unchecked: false
    state: stopped
    unpriced: ''
    unverified: false
    usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 3318, output_tokens: 153, usd: 0.008166}
