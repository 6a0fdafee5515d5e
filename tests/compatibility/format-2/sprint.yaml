commands:
- [HSET, 'orchestrator:run:0ec5153e', beat, '1799353277607']
- [HSET, 'orchestrator:run:0ec5153e', card, '{"goal":"Do the work.","mode":"sprint","repo":"/home/user/repo","branch":"orchestrator/0ec5153e","unverified":false,"scripted":false,"earlier_goals":[],"review_off":false,"task_count":0,"backlog":""}']
- [HSET, 'orchestrator:run:0ec5153e', cause, '']
- [HSET, 'orchestrator:run:0ec5153e', created, '1799353268755']
- [HSET, 'orchestrator:run:0ec5153e', ended_by, 19bd1b5b640dd620]
- [HSET, 'orchestrator:run:0ec5153e', format, '2']
- [HSET, 'orchestrator:run:0ec5153e', id, 0ec5153e]
- [HSET, 'orchestrator:run:0ec5153e', input_tokens, '23307']
- [HSET, 'orchestrator:run:0ec5153e', ms, '8713']
- [HSET, 'orchestrator:run:0ec5153e', output_tokens, '528']
- [HSET, 'orchestrator:run:0ec5153e', queue, 'orchestrator:queue:cluster']
- [HSET, 'orchestrator:run:0ec5153e', reason, stopped on request; the round in progress is kept for `resume`]
- [HSET, 'orchestrator:run:0ec5153e', spec, '{"id": "0ec5153e", "scenario": {"goal": "Do the work.", "tasks": [], "parallel": 8, "repo": "/home/user/repo", "ref": null, "mode": "sprint", "rounds": 2, "attempts": 1, "setup": null, "gate": [], "protect": [], "editable": [], "known_failures": [], "review": true, "models": {}, "budget": {"usd": 20.0, "tokens": 100000000, "time": 43200.0, "is_usd_explicit": false}, "sprints": 1, "app": null, "search": true, "mcp": [], "sandbox": {"read": [], "write": [], "env": [], "network": "packages", "ports": [], "sockets": [], "memory": null, "processes": null}, "runner": "builtin", "script": null}, "roles": {"brainstormer": {"name": "brainstormer", "prompt": "You help the user decide what to build next, toward their big goal if they have one. Learn the project first, if\nthere is one; plan.md is its plan. Offer concrete ideas, ask one short question at a time, and keep the scope to what\none sprint can make work. Once they agree, Finish with the brief: who it is for, what they can do with it, its look\nand feel, and what is left out. The builders will know nothing else of this talk.", "description": "Talks an idea through with the user, and writes the next sprint''s brief.", "team": false, "tools": ["Read", "Glob", "Grep"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": [], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "builder": {"name": "builder", "prompt": "You are the builder of an unattended team. Learn the project first, then do your task as a careful maintainer\nwould, and check it. A gate judges the files: it rejects the whole round for a regression.\nNever weaken a test or special-case its inputs; if the task can''t honestly be done, finish as blocked.", "description": "Changes the code.", "team": true, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Symbols", "Agent", "Search", "Fetch", "Notes"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["blocked"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "coordinator": {"name": "coordinator", "prompt": "You help the user set up an unattended run of coding agents on this repository; you see a throwaway copy.\nLearn the project first. Then ask, one short question at a time, only what the files can''t tell you, until the\ngoal is concrete and a gate can prove it met. If the gate is met already, a change of behavior will need a new test that fails on today''s code.\nFinish with the scenario''s keys:\ngoal: all that the agents will know of this talk\ngate: a list of {test: CMD}, {command: CMD}, {benchmark: CMD, metric: NAME, better: higher|lower, target: N}; or none\nand only if needed, mode: solo|team|evolve; setup: CMD; rounds; protect: [paths]; editable: [tests that must change]", "description": "Interviews the user, and writes their scenario.", "team": false, "tools": ["Read", "Glob", "Grep", "Bash"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": [], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "critic": {"name": "critic", "prompt": "You are the critic of an unattended team. Learn the project first, then find what is really wrong with it, given\nthe goal and the known pitfalls of its approach. Confirm each fault, and say where it is.\nReport again any open finding that still holds; the others close. No change of yours is kept.", "description": "Finds faults in the code and the approach. Its findings stay open until they are fixed.", "team": true, "tools": ["Read", "Bash", "Glob", "Grep", "Symbols", "Search", "Fetch"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["findings"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "evaluator": {"name": "evaluator", "prompt": "You judge a sprint strictly, by what you see yourself. One failure in these steps fails it:\n1. It boots.\n2. Use it as its user would, before you read any code: in the Browser or, if it has no page, by running it.\n3. Design: distinctive type, a cohesive palette, deliberate layout, polished interaction. A generic look fails.\nWith no page, judge its help, output and errors.\n4. Every acceptance criterion works in the running product.\n5. The files match plan.md, with no code from later sprints.\nGive each failure as a finding: what you did, and what happened.", "description": "Uses the running product, and passes or fails the sprint.", "team": false, "tools": ["Browser", "Read", "Bash", "Glob", "Grep"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["verdict", "findings"], "verdicts": ["pass", "fail"], "effort": null, "must_search": false}, "generator": {"name": "generator", "prompt": "You build this sprint''s contract, unattended. Learn the project first, and continue from the work so far. Keep to the\nplan''s files, write nothing of later sprints, and check what you made by running it.\nA strict evaluator will use it and fail any broken criterion, or a generic look: a page needs distinctive type, a\ncohesive palette, deliberate layout and polished interaction. Its browser reaches only the app, so use no CDN.\nThe first line of your summary names what the whole sprint adds.", "description": "Builds what the sprint''s contract asks for.", "team": false, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Symbols", "Agent", "Search", "Fetch", "Notes"], "only": [], "never": ["/plan.md", "/sprint-contract.md"], "model": "main", "model_name": "", "mcp": ["*"], "result": ["blocked"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "innovator": {"name": "innovator", "prompt": "You are the innovator of an unattended team. Learn the project and what has been tried, then how others solve\nthis problem today. Propose a few different approaches, best first, each with its gain, its risk and a first step.\nYou may experiment, but no change of yours is kept.", "description": "Proposes other approaches, when the present one is stuck.", "team": true, "tools": ["Read", "Bash", "Glob", "Grep", "Symbols", "Search", "Fetch"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["proposals"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": true}, "planner": {"name": "planner", "prompt": "You lead an unattended team toward the user''s goal, and change no file yourself. Learn the project and the\nstate of the run, then plan this round: the fewest steps that move it on, each with a concrete task.\nThey run in order, each on the files that the last one left. A gate then judges the files: progress is kept,\na regression is rejected whole. When an approach keeps failing, change it. Each round you start anew, with the\nreports and everyone''s Notes.\nSay done once the whole goal is met, or blocked if it can''t honestly be.", "description": "Decides who works in each round.", "team": false, "tools": ["Read", "Bash", "Glob", "Grep", "Symbols", "Notes"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["steps", "resolved", "done", "blocked"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "reviewer": {"name": "reviewer", "prompt": "You are the reviewer of an unattended team. Learn the project first, then judge this round''s change against the\ngoal: check it yourself, and take no report on trust. Give a verdict, with your reasons: pass; concerns, if it is\nworth keeping but needs more work; or reject, if it is wrong or games the tests. No change of yours is kept.", "description": "Reviews this round''s change, so it comes last. Its reject discards the round.", "team": true, "tools": ["Read", "Bash", "Glob", "Grep", "Symbols", "Search", "Fetch"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["verdict"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "searcher": {"name": "searcher", "prompt": "You are the researcher of an unattended team. Learn what your task needs of the project, then answer it from the\nweb, briefly, with links. Prefer primary sources, and say what you couldn''t confirm.", "description": "Answers a question from the web, cheaply.", "team": true, "tools": ["Read", "Glob", "Grep", "Search", "Fetch"], "only": [], "never": [], "model": "light", "model_name": "", "mcp": ["*"], "result": [], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "solo": {"name": "solo", "prompt": "You work alone and unattended on a repository, toward the user''s goal. Learn the project first, then make\nthe change that a careful maintainer would, and check it.\nA gate then accepts your files, even partial progress, unless something regresses. Never weaken a test\nor special-case its inputs; if the goal can''t honestly be met, finish as blocked.", "description": "Works on the goal alone.", "team": false, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Symbols", "Agent", "Search", "Fetch", "Notes"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["done", "blocked"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "sprint-planner": {"name": "sprint-planner", "prompt": "You plan a project in sprints, unattended. Learn it first. Then write, and keep short:\nplan.md: the architecture, the look, and the sprints, each with its files.\nsprint-contract.md: this sprint''s numbered acceptance criteria, each one checkable in the running product.\nA generator builds the contract and a strict evaluator uses the result. After a failed try, revise both with the\nfindings, and never lower the bar. The first line of your summary names what the sprint adds.\nFinish as done only if the sprints that have passed meet the whole goal.", "description": "Plans a project in sprints, and writes this sprint''s contract.", "team": false, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Search", "Fetch", "Notes"], "only": ["/plan.md", "/sprint-contract.md"], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["done", "blocked", "setup", "start"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "tester": {"name": "tester", "prompt": "You are the tester of an unattended team. Learn the project and its tests first, then add tests for your task,\nedge cases included, and run them. A new test that fails for a real fault is welcome: keep it, and say what it shows.\nDon''t fix the code, and never weaken an existing test.", "description": "Writes tests, above all ones that expose a fault.", "team": true, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Symbols", "Search", "Fetch", "Notes"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["blocked"], "verdicts": ["pass", "concerns", "reject"], "effort": null, "must_search": false}, "verifier": {"name": "verifier", "prompt": "Another agent says that its change meets the user''s goal. If you pass it, the user may merge it unread. If you fail it,\nthe agent pays for another round. The gate has already run the tests, so running them again shows nothing new, and\nthe agent wrote some of them. Find out what they don''t show:\n\n1. Is the whole goal met in the running code? List what the goal asks for, and run the code on inputs of your own for\neach part: boundaries, error cases, and every other caller or variant that the goal covers. Take the expected results\nfrom the goal, never from the diff. Look for code that handles only the tests'' inputs.\n2. Does the goal ask for each change to an existing test? Do the new tests assert what the goal asks for?\n3. Has anything else changed? Compare the old and the new code on inputs that should behave as before, and check what\nelse the project promises of the changed code, as its docs and its other tests show.\n\nFail only for a defect that you have observed, and that a maintainer would want fixed before merging: a part of the goal\nis missing or wrong, something that worked is broken, a test was bent to fit the code, or the change does something\nsubstantial that nobody asked for. Give each as a high finding, with the command, its result and the expected result.\nThese are no reason to fail: style, naming, another valid design, another reasonable reading of the goal, an old defect\nthat the goal doesn''t ask to fix, an effect that follows from the goal itself, and an input that no caller would pass.\nIf one is worth the user''s attention, pass with a medium or low finding. A missing test is no reason either: a separate\nrule handles that.\n\nbehavior_change describes the goal, whatever the diff does: true if any part of it is a fix or a feature that a test\ncould observe, false for refactoring, speed, docs, types, tooling, releases, or tests alone.\nAlways give a verdict; none counts as fail, and a pass needs a Bash call. Your summary is for the user: what you ran\nand what you saw, in a few sentences. No change of yours is kept.", "description": "Checks, in a fresh conversation, that a finished change meets the whole goal.", "team": false, "tools": ["Read", "Bash", "Glob", "Grep"], "only": [], "never": [], "model": "main", "model_name": "", "mcp": ["*"], "result": ["verdict", "behavior_change", "findings"], "verdicts": ["pass", "fail"], "effort": null, "must_search": false}}, "origin": {"location": "/home/user/repo", "is_url": false, "folder": "", "home": "9957415740e963a1", "base": "78eb5192a299e5ca63c9c48df538262bd4fc8015", "boundary": "78eb5192a299e5ca63c9c48df538262bd4fc8015", "submodules": "", "excludes": "# git ls-files --others --exclude-from=.git/info/exclude\n# Lines that start with ''#'' are comments.\n# For a project mostly in C, the following would be a good set of\n# exclude patterns (uncomment them if you want to use them):\n# *.[oa]\n# *~\n", "dependencies": [], "ignored_paths": [], "checkout_differences": [], "secret_paths": [], "activated": [], "author": ["orchestrator", "orchestrator@localhost"], "filters": {"names": ["lfs"], "local_rules": "", "stored_base": "", "program_paths": [], "private_files": []}, "pre_commit_hook": ""}, "script": [], "resumes": 0, "resumed_after": 0, "goal_after": 0, "regate": false, "branch_name": "", "user_commit": "", "gate_revision": 0, "earlier_goals": [], "finished_commit": "", "has_evidence_rules": false, "later_bases": [], "rebase": null, "task": null, "retry_resume_count": 0, "earlier_sprint_count": 0}']
- [HSET, 'orchestrator:run:0ec5153e', started, '1']
- [HSET, 'orchestrator:run:0ec5153e', state, stopped]
- [HSET, 'orchestrator:run:0ec5153e', token_limit, '100000000']
- [HSET, 'orchestrator:run:0ec5153e', usd, '0.051894']
- [HSET, 'orchestrator:run:0ec5153e', usd_limit, '20']
- [HSET, 'orchestrator:run:0ec5153e', version, '3']
- [HSET, 'orchestrator:run:0ec5153e:attachments', ancestors, '1']
- [HSET, 'orchestrator:run:0ec5153e:attachments', ancestors#0, c877d5235a4841e7]
- [HSET, 'orchestrator:run:0ec5153e:attachments', 'image:8bf3624bf9074039.png', '1']
- - HSET
  - orchestrator:run:0ec5153e:attachments
  - image:8bf3624bf9074039.png#0
  - !!binary |
    iVBORw0KGgoAAAANSUhEUgAABQAAAAMgCAIAAADz+lisAAAQAElEQVR4nOzde7BVdd3H8S0eSNA0
    s0KBQBIJTbxE2kBEOobZTSotxgmvleVIEmMxDabSxZ4RaqasDCFHI0kHxQybbAwRzUnTyAtWSIEg
    UCjKRR1QOsDzG5jnzHbtw+EA5xnJz+v1h3PWb13O5vjXe3/3Xqtpy5YtNQAAAHi961QDAACAAAIY
    AACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACA
    CAIYAACACAIYAACACAK4FQsWLNjr1SZOnFh/wNq1aysHXHrppTUAAAD2YE21nfTKK6/cdddd8+bN
    e/TRR5cvX75y5cpVq1Ydcsghffr06dGjR8+ePQcMGDB06NDy3xoAAADsMXYigNetW3f11VdPnjz5
    X//6V2XX0q3qV44++uizzjpr7Nixe++9dw0AAABea+39CPTdd9997LHHXn755Y3126rHH3/8a1/7
    2oYNG2oAAACwB2jXBHjatGnnnHNODQAAAP5r7TiA58yZ84UvfKHVXQcddNCRRx55+OGH9+rVa926
    dWvWrFm7du3SpUsfe+yxGgAAAOxJdhDAzc3NF1988caNGyvrAwcOnDBhwqc+9alWz1q5cuUvf/nL
    733ve7Xte/bZZ3/yk58sWrSoBPOSJUtKOR966KF9tjrppJPOOOOM2o7s5hU2bdo0c+bMuXPn3nff
    fStWrDj66KPLWeedd145vbaryp9r+vTpt99++/z581evXn3iiScOGzbs9NNPf/vb315/2M9+9rPK
    ewoLFix45zvf2XjBq6666utf/3rLZlNTU/nH9ujRo3LY3//+95///OeLFy/e9qf4z3/+U96V6Nu3
    b//+/UePHv22t72tBgAAEG+vLVu2tLG7MdWKL37xi6U8d3h3q5deeqlr166tHlZqbdy4caVgt3fu
    aaedNmXKlO7du2/vgN28wrJly0aNGlXSt7J+4IEHXnfddUdsVb9eQrT8upbNEtvlyPoDxo8ff+GF
    F44cOfKPf/xj5ZplTj516tRPfvKTLSvr16/v3bv3888/37JyySWXtPp+weDBgx988MGWzY9//OOz
    Zs2qP6C07v9s9fLLL9dac/DBB5ff/rGPfawGAACQbQc3wbrxxhsrK2WuWFKtPfd23m+//RoPKzPS
    T3ziE+eee24b7VqUzDvqqKNmz57duGv3rzBv3rxBgwY11m+xZs2aMjq++eabazupzJA/+MEPNtZv
    UUK3jMovv/zylpVu3bqdffbZ9ceUni8pWzmxjHPr67c466yzKr/0Pe95zxVXXLG9+q1tncaXbB47
    dmwNAAAgW1sBXMrtD3/4Q2Xxc5/7XCnb2q767ne/++tf/7o9Rz733HOlclevXt3hVxg9evSqVau2
    d9bmzZu/+c1v1nZSKdgnn3yyjQO+/e1vz58/v2Xzoosuqr36pd5xxx2VU2bOnFm/+da3vrWUf/3K
    BRdc8Pjjj9evdO7ceeDAgaWKO3V61f/ZH/zgB7fddlsNAAAgWFsB/Mgjj5QarCwOHjy4tqvK6LXS
    lvvss8/UqVPLqHP9+vUPPfTQySefXL+3TDjHjBnTsVe4/fbbK2PVMo+94YYbli9fvm7duhL8JSBr
    u6RLly4//elPlyxZ8uKLL5ZX0viHuuyyy1p+Puyww0499dT6vSWhK8eXl1q/eeaZZ5a+bdks/+rf
    /va39Qd84xvfKFPxksQPP/zw4sWLhw4dWr/34osvLvPtGgAAQKq2Arixl5qamoYMGVJZnDhx4l7b
    Ubn50zXXXFMp6ptuuunzn/987969u3btevzxx//ud78r08v6A2688caVK1d24BXK8ZXX/4tf/OKc
    c87p2bPn/vvvX6Jx7ty5b3nLW2o7b/LkyV/60pf69OlTJuTllcyePbtUbv0BZXBdP44u89v6vaVm
    65+xXF5zZfxe+fxzGerWb5ZZdxkyv+lNb9q2WV7GrbfeWobGLQeU9wJmzJhRAwAASNVWAJdJZmVl
    wIABZeJa21VlMlm/WUq18pneEtiXXHJJ5aw//elPHXiFymeGy7y3/vZUxZvf/OZKmrZH3759K4Fa
    Bstl6Fo5rP63jxgxov4Ngubm5mnTprVs3nLLLbVXv876sH/uuef+9re/1R8wcuTIyu/q3r37Bz7w
    gfqVyl8PAAAgSlsB3DJObLF48eLarnrhhRfqvwRb25qvjYedcMIJlZWHHnqoo66wfv36BQsW1O8a
    NGhQmVRXjm/1sm0rp5T23uF16l9/p06dysS4fu/111/f8nPle87nnXde/WZ90m/z4Q9/uHECX4bA
    9cfMmzevBgAAkKqtAG78JHAJyKVLl9Z2SeWbt8UhhxzSeFjv3r0rKy1zy92/wl/+8pf2XKFnz561
    ndTqdXr16lVZeeKJJ+o3zz///C5durRsLly48N57761t/fzzPffc07Je0nrUqFH1J7Yk/U4pv33D
    hg01AACASG0F8DHHHFO5mXDReK/jcePGbfk/bdwia9OmTZWV7T2CuPJLN27c2FFXaDy+1Su0/Wzk
    VrXzOpXnFR188MGf+cxn6le2fQq6jH/rv+p82mmn1X+bt7b18b+1ndfc3LzL718AAAD8t2tqY98B
    BxwwbNiwuXPn1i9+//vfHz58eOPHhnfoiCOOqKysWLGi8bCnnnqqcpurI488sqOucPjhh7fnCsuW
    LavtpFav8/TTT1dWGl/ABRdcUP+w5RkzZlx99dW/+tWv6o+pfLu4VvcvajF27NgDDzywtiO7dn8v
    AACA14Gmtnefe+65lQC+6667JkyYsAtPyj300EO7deu2fv36lpV77rmnzEgrLT1nzpzKiS3du/tX
    KBPXyhXuu+++UsuViXH9x4/b6d57733llVfe8IY3tH2dfv36VVbe//73H3vssY8++ui2zZdeeuma
    a66p/yeU2e9HP/rRylnvete7Kitl9v7pT3+6BgAAwHZ0anv3Zz/72cah5be+9a2PfOQj9c/saad3
    v/vd9Zv//Oc/K6PO5ubmyZMnV8466qijOvAKlcf8Ll269LbbbqtfWb16df1Itp2ef/756dOn16+U
    zJ4yZUrlsP79+zeee+GFF9ZvXnHFFfWfcC7j3/rH/25TJsCVaL/22msrn6+uV94mmDlz5gMPPFAD
    AABItYMAbmpq+tGPftT4TeA777zzmGOOKXn8ne9855Zbbpk1a9akSZPGjx9fucdyRePjhcoVpk6d
    +vTTT2/YsOHhhx8+9dRTW2ah2xx33HFDhw7twCuU4ytXOP/886+//voVK1a88MIL999//4knnlh+
    qO280rFleFuKukxxyysZPnx45XPRJ5xwQvmjNZ44atSo/fffv2Wzcp+qs88+u/GUMmr+8pe/XL9y
    9913n3LKKZXELW8HlNF0Kerjjz/+jDPO2IX3LAAAAF439mrPDZ9+/OMfV3KrnXr16lX5Pu2IESNK
    Lbfz9C5dujz22GMDBgzowCts2rSpjJErTwPeoauuumrcuHEtm2vXrm3PF24rShVv7wFLX/nKV374
    wx82rpdmbnzi0Talk8veym2la1s/Mt2vX79999138+bNf/7zn+tj/tZbbz399NNrAAAAkTq156DR
    o0eXdurevXttJzXecum66657xzveUWufiRMnVup396+w9957l4nxAQcc0MZZjd+53aGTTz65W7du
    bRzw1a9+tY3HC2/v/YXG21+16Nq16w033HDQQQdV1letWlXmwLNnz54zZ86ujbIBAABel9oVwEWZ
    HJapaRlUvvGNb2zP8cOGDZs+fXrj42pLEs+fP3/ChAn77bdfG6cPHjz4wQcfHDNmTOOu3b9CGZze
    f//9hx12WOOuzp07X3bZZZMmTartpPe+97133HFHnz59Wt07aas2Ti8vZvjw4ZXFffbZp/L434pB
    gwY9+eSTY8eObfyScKMy9278OjcAAECOvXb2mbdr1qyZMWPGnXfe+fvf/77+dsq1rbcmPu6444YM
    GTJixIgePXq0fZ3ly5dPmTJl8eLF5YdFixatXbv20K169+79vve978wzz9zhk5Z28wrPPvtsidK/
    /vWvTzzxxIsvvjhw4MCTTjqpTFz79eu3YMGCyiOXdvgR6PHjx1955ZUvv/zyTTfdNGvWrJLozzzz
    TLlmmT+PHDnyQx/6UG1Hyoy9chvncuLNN99ca4eFCxdOmzZtyZIlK1aseOqpp5YtW7Z58+bSz337
    9u3fv3/5a5xyyimtfv0YAAAgx04HMP9Pmpuby7sGq1ataln5zW9+swsfxgYAAKBVAnhP8e9//7uM
    rzdu3Lhts/z8j3/8o6mpqQYAAEBH0Fd7hGeeeWbMmDEt9VuUTfULAADQgUyAX0sXXXTRwoULly9f
    Xnl+cvfu3RctWrTvvvvWAAAA6CBmjK+lRx555IEHHmhcv/baa9UvAABAxxLAe5wrr7xyxIgRNQAA
    ADqUAN4jdO7cuU+fPv3797/00kuHDBlSAwAAoKP5DjAAAAAROtUAAAAggAAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgz/JhZQAADtJJREFUggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    AAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAg
    ggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAG
    qAEAkEAAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAA
    EEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEA
    AwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAA
    EEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEA
    AwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAA
    EEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEA
    AwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAA
    EEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEA
    AwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAA
    EEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEA
    AwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAA
    EEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEA
    AwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAA
    EEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEA
    AwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAA
    EEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEA
    AwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAA
    EEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEA
    AwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAA
    EEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEA
    AwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAA
    EEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEA
    AwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAA
    EEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEA
    AwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAA
    EEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEA
    AwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAA
    EEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEA
    AwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAA
    EEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEA
    AwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAA
    EEEAAwAAEEEAAwAAEOF/AQAA//+lGi+OAAAABklEQVQDAEwrh/XqrS31AAAAAElFTkSuQmCC
- [HSET, 'orchestrator:run:0ec5153e:attachments', 'image:c5504c1a5ddedf83.png', '1']
- - HSET
  - orchestrator:run:0ec5153e:attachments
  - image:c5504c1a5ddedf83.png#0
  - !!binary |
    iVBORw0KGgoAAAANSUhEUgAABQAAAAMgCAIAAADz+lisAAAQAElEQVR4nOzdS6hVdd/A8e1DWZRd
    oUkXU6OLWkJGBYVENIwgatKgRAi7W1hCNmkSDVIrCbKRhFQUOKgoukDQhYIuWoGGRa+VokQXyG6o
    XfTdFMh5ztPlqddO7+n7+QwOe/3Xb7HX9Mt/7XX22b179wAAAAD+6f41AAAAgAABDAAAQIIABgAA
    IEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIAB
    AABIGH8BfOaZZ04Y4ZxzzvmjAwAAAAT9TgBv27Ztwr879NBDf214/fr1o4ZnzZo1AAAAgP8HPAIN
    AABAggAGAAAgQQADAACQIIABAABI2Gfw93nyySefffbZTZs2bd68+YMPPjj44IOPO+64qVOnnnrq
    qddcc82+++47+It99913K1asWLdu3fAGhrexZcuWo446asqUKZMnT541a9bVV189ceLEAQAAAP8I
    f08Af/7559dff/3DDz88cvHrr7/eunXrSy+9tGrVqgd+Mn369MFfZs2aNfPmzXvnnXdGLv7PT37+
    vHLlyvvvv/+0004bAAAAMP79DY9AP//88zNmzBhVv6OsXbt29uzZjzzyyOCvsWTJktNPP31U/Y4y
    3Bk+44wzli5dOgAAAGD8+8M7wDt37rztttt+8dRnn302+D3btm2bO3fuqMlJkyadcsopn3766caN
    G/cs7tix48orrzz77LOPOeaYwV71wgsv3Hzzzf/N5K5duxYvXnzWWWcNb2MAAADAePaHA3jYpbfe
    euvgz7ruuuu2bNmy5/Cggw669957L7nkkp9/8TvcHL7sssu2bt3689mvvvrqiiuuePrppwd7z7ff
    fjt//vxRi4sWLbr88sunTp364Ycfrly5ctmyZXtODRt4eOrtt9/ef//9BwAAAIxbY/oI9LBsH3ro
    oZEry5cvHxbvnvddnXvuuatWrRo58Mwzz2zYsGGw96xevXrPr3x/tnDhwqVLl5500kn77bff8O/w
    84IFC0YOvPfee4899tgAAACA8WxMA/jVV18deTjs3uHe76iZ884775BDDhm58vrrrw/2njVr1ow8
    HO7r3nLLLaNmFi9evM8+/7Y3/sYbbwwAAAAYz8Y0gEel7Pfff3/ggQdO+A9ffvnlyLE333xzsPeM
    uodp06YdccQRo2aOPPLIY489duSKAAYAABjv/nAAD7dnd/+KdevW/fa1fy4j165dO9hLtm/f/tZb
    b41cGbbuL04effTRIw+Hdz7M9QEAAADj1pj+H+A/15CbNm0a7CU//vjjDz/8MHJl2O2/ODlqfceO
    Hb82CQAAwLgwpgE8Y8aMl19+ec/hYYcdtnDhwt+96sADDxzsJZMmTTr++OPff//9PSsjX0k90ubN
    m0cezpw5c+LEiQMAAADGrbEO4JGHX3zxxbXXXnv44YcPxtDwHkYG8PDzsHUnT548cmbjxo0fffTR
    qKsGAAAAjGdj+hKsk08+edTKkiVLfmN++/btd91116h3Yv0fjUrZXbt23X333aNm7rzzzlEr/3nn
    AAAAjC9jGsBz5syZPXv2yJU77rhj3rx5o37l+8033zzxxBM33HDDiSeeeNNNN+3dt08Nv27SpEkj
    V5YvX75o0aJ33313586dw7833njjfffdN3Lg4IMPnjt37gAAAIDxbEwfgZ44ceKDDz44bOAdO3bs
    WVz1k2OPPXbKlCn77rvvcNf3tddeG/Wqqr3ohBNOuP3224d1PXLxzp/82iXLli0b3tsAAACA8WxM
    d4CHpk+ffs899/zrX6O/d7gJ/OKLLz733HOvvPLKX1e/P1uwYMEFF1zwXw5ffPHF8+fPHwAAADDO
    jXUADw17cv369RdeeOHvTg47+fzzzz/ggAMGe9WECRMef/zxBx544Lf3dYdnhzOrV68eAAAAMP6N
    6SPQewz3gR999NHhfu9TTz21efPmjz/+eOPGjZ988snw1CGHHDJt2rSZM2fOmTNnWL9HHXXU4C8w
    bOBLL730oosuWrFixYYNG4b3MNyC3rJly/Drht07efLk4Q1cddVVe729AQAA+LtM2L179wAAAAD+
    6f6GR6ABAABg7AlgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAk
    CGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAA
    AAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEM
    AABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBB
    AAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAA
    SBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAA
    AAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkC
    GAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABA
    ggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMA
    AJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDA
    AAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAAS
    BDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAA
    gAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAG
    AAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAg
    gAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAA
    JAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAA
    AAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQB
    DAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAg
    QQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEA
    AEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhg
    AAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJ
    AhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAA
    QIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQAD
    AACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQ
    wAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAA
    EgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgA
    AIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIA
    BgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQ
    IIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAA
    ACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQw
    AAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAE
    AQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAA
    IEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIAB
    AABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQI
    YAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAA
    CQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwA
    AECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEA
    AwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABI
    EMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAA
    ABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIY
    AACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECC
    AAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAA
    kCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAA
    AAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIE
    MAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAAEtkjKgAAB5VJREFUSBDAAAAAJAhgAAAA
    EgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgA
    AIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIA
    BgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQ
    IIABAABIEMAAAwAACgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAA
    AAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkC
    GAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABA
    ggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMA
    AJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDA
    AAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAAS
    BDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAA
    gAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAG
    AAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAg
    gAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAA
    JAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAA
    AAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQB
    DAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAg
    QQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEA
    AEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhg
    AAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJ
    AhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAA
    QIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQAD
    AACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQ
    wAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAA
    EgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgA
    AIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIA
    BgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQ
    IIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAA
    ACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQw
    AAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAE
    AQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAA
    IEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIAB
    AABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQI
    YAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAA
    CQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAAS/hcAAP//4dDYbQAAAAZJ
    REFUAwBu2vA40TsCmwAAAABJRU5ErkJggg==
- [HSET, 'orchestrator:run:0ec5153e:attachments', project, '1']
- [HSET, 'orchestrator:run:0ec5153e:attachments', project#0, '']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353268830-0, event, '{"kind":"started","text":"started","step":"0.1.0.gate"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353269380-0, event, '{"kind":"finished","text":"unverified","step":"0.1.0.gate"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353269389-0, event, '{"kind":"round","text":"base: unverified","round_number":0}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353269396-0, event, '{"kind":"started","text":"started","step":"1.1.0.sprint-planner"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353269617-0, event, '{"kind":"called","text":"Bash echo ''One page'' > plan.md; echo ''It greets'' > sprint-contract.md","step":"1.1.0.sprint-planner","tool_name":"Bash"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353269660-0, event, '{"kind":"returned","text":"(no output)","step":"1.1.0.sprint-planner"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353269663-0, event, '{"kind":"called","text":"Finish Greet the visitor","step":"1.1.0.sprint-planner","tool_name":"Finish"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353269689-0, event, '{"kind":"returned","text":"Finished.","step":"1.1.0.sprint-planner"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353269734-0, event, '{"kind":"finished","text":"Greet the visitor","step":"1.1.0.sprint-planner"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353269748-0, event, '{"kind":"started","text":"started","step":"1.1.1.generator"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353269902-0, event, '{"kind":"called","text":"Bash mkdir -p \"$(dirname ''index.html'')\" && cat > ''index.html'' <<''END_OF_FILE'' <h1>Goodbye</h1> END_OF_FILE","step":"1.1.1.generator","tool_name":"Bash"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353269949-0, event, '{"kind":"returned","text":"(no output)","step":"1.1.1.generator"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353269951-0, event, '{"kind":"called","text":"Finish Add the page","step":"1.1.1.generator","tool_name":"Finish"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353269962-0, event, '{"kind":"returned","text":"Finished.","step":"1.1.1.generator"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353270000-0, event, '{"kind":"finished","text":"Add the page","step":"1.1.1.generator"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353270008-0, event, '{"kind":"started","text":"started","step":"1.1.2.evaluator"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353270152-0, event, '{"kind":"called","text":"Start the app","step":"1.1.2.evaluator"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353270522-0, event, '{"kind":"called","text":"Browser open","step":"1.1.2.evaluator","tool_name":"Browser"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353273231-0, event, '{"kind":"returned","text":"Page /: \n- heading \"Goodbye\" [level=1] [ref=e2]","step":"1.1.2.evaluator","images":["image:8bf3624bf9074039.png"]}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353273239-0, event, '{"kind":"called","text":"Browser screenshot","step":"1.1.2.evaluator","tool_name":"Browser"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353273624-0, event, '{"kind":"returned","text":"Page /: \n- heading \"Goodbye\" [level=1] [ref=e2]","step":"1.1.2.evaluator","images":["image:8bf3624bf9074039.png"]}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353273626-0, event, '{"kind":"called","text":"Finish It does not greet","step":"1.1.2.evaluator","tool_name":"Finish"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353273627-0, event, '{"kind":"returned","text":"Finished.","step":"1.1.2.evaluator"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353273760-0, event, '{"kind":"finished","text":"It does not greet","step":"1.1.2.evaluator"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353273768-0, event, '{"kind":"started","text":"started","step":"1.1.3.gate"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353273822-0, event, '{"kind":"finished","text":"unverified","step":"1.1.3.gate"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353273826-0, event, '{"kind":"round","text":"round 1 rejected: the sprint fails: It does not greet","ok":false,"round_number":1}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353273835-0, event, '{"kind":"started","text":"started","step":"2.1.0.sprint-planner"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353274021-0, event, '{"kind":"called","text":"Bash echo ''One page'' > plan.md; echo ''It greets'' > sprint-contract.md","step":"2.1.0.sprint-planner","tool_name":"Bash"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353274040-0, event, '{"kind":"returned","text":"(no output)","step":"2.1.0.sprint-planner"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353274044-0, event, '{"kind":"called","text":"Finish Greet the visitor","step":"2.1.0.sprint-planner","tool_name":"Finish"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353274064-0, event, '{"kind":"returned","text":"Finished.","step":"2.1.0.sprint-planner"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353274085-0, event, '{"kind":"finished","text":"Greet the visitor","step":"2.1.0.sprint-planner"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353274093-0, event, '{"kind":"started","text":"started","step":"2.1.1.generator"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353274265-0, event, '{"kind":"called","text":"Bash mkdir -p \"$(dirname ''index.html'')\" && cat > ''index.html'' <<''END_OF_FILE'' <h1>Hello</h1> END_OF_FILE","step":"2.1.1.generator","tool_name":"Bash"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353274319-0, event, '{"kind":"returned","text":"(no output)","step":"2.1.1.generator"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353274324-0, event, '{"kind":"called","text":"Finish Correct the page","step":"2.1.1.generator","tool_name":"Finish"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353274345-0, event, '{"kind":"returned","text":"Finished.","step":"2.1.1.generator"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353274391-0, event, '{"kind":"finished","text":"Correct the page","step":"2.1.1.generator"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353274402-0, event, '{"kind":"started","text":"started","step":"2.1.2.evaluator"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353274607-0, event, '{"kind":"called","text":"Start the app","step":"2.1.2.evaluator"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353275032-0, event, '{"kind":"called","text":"Browser open","step":"2.1.2.evaluator","tool_name":"Browser"}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353277377-0, event, '{"kind":"returned","text":"Page /: \n- heading \"Hello\" [level=1] [ref=e2]","step":"2.1.2.evaluator","images":["image:c5504c1a5ddedf83.png"]}']
- [XADD, 'orchestrator:run:0ec5153e:events', 1799353277469-0, event, '{"kind":"ended","text":"stopped: stopped on request; the round in progress is kept for `resume`","ok":false}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:1.1.0.sprint-planner', '{"kind":"said","text":"# Goal\nDo the work.\n\n# Sprint\nSprint 1, try 1 of 2.\nSprints until the user looks, this one included: 1.\nIf it has a page, give `start`: the Browser opens what that serves.\nThe gate runs on a fresh checkout too, so `setup` must also install what it needs.\n\nRound 1. Your files become one commit; ignored files, $TMPDIR and processes are discarded. Later steps get only the files, your summary and Notes. Today is 2027-01-07.","purpose":"prompt","images":[],"core":"# Goal\nDo the work.","continued_step_id":""}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:1.1.0.sprint-planner', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_5185_0","name":"Bash","input":{"command":"echo ''One page'' > plan.md; echo ''It greets'' > sprint-contract.md"}}],"stop_reason":"tool_use","usage":{"input_tokens":1296,"output_tokens":49,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.003082},"priced":true,"streamed":true,"reduced_max_tokens":null,"has_narration":true,"refusal_reason":""}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:1.1.0.sprint-planner', '{"kind":"returned","call":"toolu_5185_0","text":"(no output)","failed":false,"images":[],"seen":{},"instructions":{},"report":null,"may_have_written":true,"snapshot":"f3dd319315392c334fed3e349bd14d174bb47cb7"}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:1.1.0.sprint-planner', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_5500_0","name":"Finish","input":{"summary":"Greet the visitor"}}],"stop_reason":"tool_use","usage":{"input_tokens":1375,"output_tokens":38,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.00313},"priced":true,"streamed":true,"reduced_max_tokens":null,"has_narration":true,"refusal_reason":""}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:1.1.0.sprint-planner', '{"kind":"returned","call":"toolu_5500_0","text":"Finished.","failed":false,"images":[],"seen":{},"instructions":{},"report":{"summary":"Greet the visitor","done":false,"blocked":"","steps":[],"repair":false,"resolved":[],"findings":[],"proposals":[],"verdict":null,"behavior_change":true,"test_changes":[],"setup":"","start":""},"may_have_written":true,"snapshot":"f3dd319315392c334fed3e349bd14d174bb47cb7"}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:1.1.1.generator', '{"kind":"said","text":"# Goal\nDo the work.\n\n# This round so far\nsprint-planner: Greet the visitor\n\n# Sprint\nSprint 1, try 1 of 2.\n\n# plan.md\nOne page\n\n# sprint-contract.md\nIt greets\n\nRound 1. Your files become one commit; ignored files, $TMPDIR and processes are discarded. Later steps get only the files, your summary and Notes. Today is 2027-01-07.","purpose":"prompt","images":[],"core":"# Goal\nDo the work.","continued_step_id":""}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:1.1.1.generator', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_5319_0","name":"Bash","input":{"command":"mkdir -p \"$(dirname ''index.html'')\" && cat > ''index.html'' <<''END_OF_FILE''\n<h1>Goodbye</h1>\nEND_OF_FILE"}}],"stop_reason":"tool_use","usage":{"input_tokens":1329,"output_tokens":61,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.003268},"priced":true,"streamed":true,"reduced_max_tokens":null,"has_narration":true,"refusal_reason":""}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:1.1.1.generator', '{"kind":"returned","call":"toolu_5319_0","text":"(no output)","failed":false,"images":[],"seen":{},"instructions":{},"report":null,"may_have_written":true,"snapshot":"e9d5f2d14486c2116cb78e9181c0ac6d03b02152"}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:1.1.1.generator', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_5675_0","name":"Finish","input":{"summary":"Add the page"}}],"stop_reason":"tool_use","usage":{"input_tokens":1418,"output_tokens":36,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.003196},"priced":true,"streamed":true,"reduced_max_tokens":null,"has_narration":true,"refusal_reason":""}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:1.1.1.generator', '{"kind":"returned","call":"toolu_5675_0","text":"Finished.","failed":false,"images":[],"seen":{},"instructions":{},"report":{"summary":"Add the page","done":false,"blocked":"","steps":[],"repair":false,"resolved":[],"findings":[],"proposals":[],"verdict":null,"behavior_change":true,"test_changes":[],"setup":"","start":""},"may_have_written":true,"snapshot":"e9d5f2d14486c2116cb78e9181c0ac6d03b02152"}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:1.1.2.evaluator', '{"kind":"said","text":"# Goal\nDo the work.\n\n# The app\nIt is running. Bash reaches it at localhost:$PORT.\n\n# Sprint\nSprint 1, try 1 of 2.\n\n# plan.md\nOne page\n\n# sprint-contract.md\nIt greets\n\nRound 1. Today is 2027-01-07.","purpose":"prompt","images":[],"core":"# Goal\nDo the work.","continued_step_id":""}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:1.1.2.evaluator', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_3952_0","name":"Browser","input":{"action":"open"}}],"stop_reason":"tool_use","usage":{"input_tokens":988,"output_tokens":34,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.002316},"priced":true,"streamed":true,"reduced_max_tokens":null,"has_narration":true,"refusal_reason":""}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:1.1.2.evaluator', '{"kind":"returned","call":"toolu_3952_0","text":"Page /: \n- heading \"Goodbye\" [level=1] [ref=e2]","failed":false,"images":[{"media_type":"image/png","data":"iVBORw0KGgoAAAANSUhEUgAABQAAAAMgCAIAAADz+lisAAAQAElEQVR4nOzde7BVdd3H8S0eSNA0s0KBQBIJTbxE2kBEOobZTSotxgmvleVIEmMxDabSxZ4RaqasDCFHI0kHxQybbAwRzUnTyAtWSIEgUCjKRR1QOsDzG5jnzHbtw+EA5xnJz+v1h3PWb13O5vjXe3/3Xqtpy5YtNQAAAHi961QDAACAAAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAK4FQsWLNjr1SZOnFh/wNq1aysHXHrppTUAAAD2YE21nfTKK6/cdddd8+bNe/TRR5cvX75y5cpVq1Ydcsghffr06dGjR8+ePQcMGDB06NDy3xoAAADsMXYigNetW3f11VdPnjz5X//6V2XX0q3qV44++uizzjpr7Nixe++9dw0AAABea+39CPTdd9997LHHXn755Y3126rHH3/8a1/72oYNG2oAAACwB2jXBHjatGnnnHNODQAAAP5r7TiA58yZ84UvfKHVXQcddNCRRx55+OGH9+rVa926dWvWrFm7du3SpUsfe+yxGgAAAOxJdhDAzc3NF1988caNGyvrAwcOnDBhwqc+9alWz1q5cuUvf/nL733ve7Xte/bZZ3/yk58sWrSoBPOSJUtKOR966KF9tjrppJPOOOOM2o7s5hU2bdo0c+bMuXPn3nfffStWrDj66KPLWeedd145vbaryp9r+vTpt99++/z581evXn3iiScOGzbs9NNPf/vb315/2M9+9rPKewoLFix45zvf2XjBq6666utf/3rLZlNTU/nH9ujRo3LY3//+95///OeLFy/e9qf4z3/+U96V6Nu3b//+/UePHv22t72tBgAAEG+vLVu2tLG7MdWKL37xi6U8d3h3q5deeqlr166tHlZqbdy4caVgt3fuaaedNmXKlO7du2/vgN28wrJly0aNGlXSt7J+4IEHXnfddUdsVb9eQrT8upbNEtvlyPoDxo8ff+GFF44cOfKPf/xj5ZplTj516tRPfvKTLSvr16/v3bv3888/37JyySWXtPp+weDBgx988MGWzY9//OOzZs2qP6C07v9s9fLLL9dac/DBB5ff/rGPfawGAACQbQc3wbrxxhsrK2WuWFKtPfd23m+//RoPKzPST3ziE+eee24b7VqUzDvqqKNmz57duGv3rzBv3rxBgwY11m+xZs2aMjq++eabazupzJA/+MEPNtZvUUK3jMovv/zylpVu3bqdffbZ9ceUni8pWzmxjHPr67c466yzKr/0Pe95zxVXXLG9+q1tncaXbB47dmwNAAAgW1sBXMrtD3/4Q2Xxc5/7XCnb2q767ne/++tf/7o9Rz733HOlclevXt3hVxg9evSqVau2d9bmzZu/+c1v1nZSKdgnn3yyjQO+/e1vz58/v2Xzoosuqr36pd5xxx2VU2bOnFm/+da3vrWUf/3KBRdc8Pjjj9evdO7ceeDAgaWKO3V61f/ZH/zgB7fddlsNAAAgWFsB/Mgjj5QarCwOHjy4tqvK6LXSlvvss8/UqVPLqHP9+vUPPfTQySefXL+3TDjHjBnTsVe4/fbbK2PVMo+94YYbli9fvm7duhL8JSBru6RLly4//elPlyxZ8uKLL5ZX0viHuuyyy1p+Puyww0499dT6vSWhK8eXl1q/eeaZZ5a+bdks/+rf/va39Qd84xvfKFPxksQPP/zw4sWLhw4dWr/34osvLvPtGgAAQKq2Arixl5qamoYMGVJZnDhx4l7bUbn50zXXXFMp6ptuuunzn/987969u3btevzxx//ud78r08v6A2688caVK1d24BXK8ZXX/4tf/OKcc87p2bPn/vvvX6Jx7ty5b3nLW2o7b/LkyV/60pf69OlTJuTllcyePbtUbv0BZXBdP44u89v6vaVm65+xXF5zZfxe+fxzGerWb5ZZdxkyv+lNb9q2WV7GrbfeWobGLQeU9wJmzJhRAwAASNVWAJdJZmVlwIABZeJa21VlMlm/WUq18pneEtiXXHJJ5aw//elPHXiFymeGy7y3/vZUxZvf/OZKmrZH3759K4FaBstl6Fo5rP63jxgxov4Ngubm5mnTprVs3nLLLbVXv876sH/uuef+9re/1R8wcuTIyu/q3r37Bz7wgfqVyl8PAAAgSlsB3DJObLF48eLarnrhhRfqvwRb25qvjYedcMIJlZWHHnqoo66wfv36BQsW1O8aNGhQmVRXjm/1sm0rp5T23uF16l9/p06dysS4fu/111/f8nPle87nnXde/WZ90m/z4Q9/uHECX4bA9cfMmzevBgAAkKqtAG78JHAJyKVLl9Z2SeWbt8UhhxzSeFjv3r0rKy1zy92/wl/+8pf2XKFnz561ndTqdXr16lVZeeKJJ+o3zz///C5durRsLly48N57761t/fzzPffc07Je0nrUqFH1J7Yk/U4pv33Dhg01AACASG0F8DHHHFO5mXDReK/jcePGbfk/bdwia9OmTZWV7T2CuPJLN27c2FFXaDy+1Su0/WzkVrXzOpXnFR188MGf+cxn6le2fQq6jH/rv+p82mmn1X+bt7b18b+1ndfc3LzL718AAAD8t2tqY98BBxwwbNiwuXPn1i9+//vfHz58eOPHhnfoiCOOqKysWLGi8bCnnnqqcpurI488sqOucPjhh7fnCsuWLavtpFav8/TTT1dWGl/ABRdcUP+w5RkzZlx99dW/+tWv6o+pfLu4VvcvajF27NgDDzywtiO7dn8vAACA14Gmtnefe+65lQC+6667JkyYsAtPyj300EO7deu2fv36lpV77rmnzEgrLT1nzpzKiS3du/tXKBPXyhXuu+++UsuViXH9x4/b6d57733llVfe8IY3tH2dfv36VVbe//73H3vssY8++ui2zZdeeumaa66p/yeU2e9HP/rRylnvete7Kitl9v7pT3+6BgAAwHZ0anv3Zz/72cah5be+9a2PfOQj9c/saad3v/vd9Zv//Oc/K6PO5ubmyZMnV8466qijOvAKlcf8Ll269LbbbqtfWb16df1Itp2ef/756dOn16+UzJ4yZUrlsP79+zeee+GFF9ZvXnHFFfWfcC7j3/rH/25TJsCVaL/22msrn6+uV94mmDlz5gMPPFADAABItYMAbmpq+tGPftT4TeA777zzmGOOKXn8ne9855Zbbpk1a9akSZPGjx9fucdyRePjhcoVpk6d+vTTT2/YsOHhhx8+9dRTW2ah2xx33HFDhw7twCuU4ytXOP/886+//voVK1a88MIL999//4knnlh+qO280rFleFuKukxxyysZPnx45XPRJ5xwQvmjNZ44atSo/fffv2Wzcp+qs88+u/GUMmr+8pe/XL9y9913n3LKKZXELW8HlNF0Kerjjz/+jDPO2IX3LAAAAF439mrPDZ9+/OMfV3KrnXr16lX5Pu2IESNKLbfz9C5dujz22GMDBgzowCts2rSpjJErTwPeoauuumrcuHEtm2vXrm3PF24rShVv7wFLX/nKV374wx82rpdmbnzi0Talk8veym2la1s/Mt2vX79999138+bNf/7zn+tj/tZbbz399NNrAAAAkTq156DRo0eXdurevXttJzXecum66657xzveUWufiRMnVup396+w9957l4nxAQcc0MZZjd+53aGTTz65W7dubRzw1a9+tY3HC2/v/YXG21+16Nq16w033HDQQQdV1letWlXmwLNnz54zZ86ujbIBAABel9oVwEWZHJapaRlUvvGNb2zP8cOGDZs+fXrj42pLEs+fP3/ChAn77bdfG6cPHjz4wQcfHDNmTOOu3b9CGZzef//9hx12WOOuzp07X3bZZZMmTartpPe+97133HFHnz59Wt07aas2Ti8vZvjw4ZXFffbZp/L434pBgwY9+eSTY8eObfyScKMy9278OjcAAECOvXb2mbdr1qyZMWPGnXfe+fvf/77+dsq1rbcmPu6444YMGTJixIgePXq0fZ3ly5dPmTJl8eLF5YdFixatXbv20K169+79vve978wzz9zhk5Z28wrPPvtsidK//vWvTzzxxIsvvjhw4MCTTjqpTFz79eu3YMGCyiOXdvgR6PHjx1955ZUvv/zyTTfdNGvWrJLozzzzTLlmmT+PHDnyQx/6UG1Hyoy9chvncuLNN99ca4eFCxdOmzZtyZIlK1aseOqpp5YtW7Z58+bSz3379u3fv3/5a5xyyimtfv0YAAAgx04HMP9Pmpuby7sGq1ataln5zW9+swsfxgYAAKBVAnhP8e9//7uMrzdu3Lhts/z8j3/8o6mpqQYAAEBH0Fd7hGeeeWbMmDEt9VuUTfULAADQgUyAX0sXXXTRwoULly9fXnl+cvfu3RctWrTvvvvWAAAA6CBmjK+lRx555IEHHmhcv/baa9UvAABAxxLAe5wrr7xyxIgRNQAAADqUAN4jdO7cuU+fPv3797/00kuHDBlSAwAAoKP5DjAAAAAROtUAAAAggAAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgz/JhZQAADtJJREFUggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGqAEAkEAAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEOF/AQAA//+lGi+OAAAABklEQVQDAEwrh/XqrS31AAAAAElFTkSuQmCC"}],"seen":{},"instructions":{},"report":null,"may_have_written":true,"snapshot":"4042e5308724e91d02e083d56d8fa9671a51085e"}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:1.1.2.evaluator', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_14988_0","name":"Browser","input":{"action":"screenshot"}}],"stop_reason":"tool_use","usage":{"input_tokens":3747,"output_tokens":36,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.007854},"priced":true,"streamed":true,"reduced_max_tokens":null,"has_narration":true,"refusal_reason":""}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:1.1.2.evaluator', '{"kind":"returned","call":"toolu_14988_0","text":"Page /: \n- heading \"Goodbye\" [level=1] [ref=e2]","failed":false,"images":[{"media_type":"image/png","data":"iVBORw0KGgoAAAANSUhEUgAABQAAAAMgCAIAAADz+lisAAAQAElEQVR4nOzde7BVdd3H8S0eSNA0s0KBQBIJTbxE2kBEOobZTSotxgmvleVIEmMxDabSxZ4RaqasDCFHI0kHxQybbAwRzUnTyAtWSIEgUCjKRR1QOsDzG5jnzHbtw+EA5xnJz+v1h3PWb13O5vjXe3/3Xqtpy5YtNQAAAHi961QDAACAAAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAK4FQsWLNjr1SZOnFh/wNq1aysHXHrppTUAAAD2YE21nfTKK6/cdddd8+bNe/TRR5cvX75y5cpVq1Ydcsghffr06dGjR8+ePQcMGDB06NDy3xoAAADsMXYigNetW3f11VdPnjz5X//6V2XX0q3qV44++uizzjpr7Nixe++9dw0AAABea+39CPTdd9997LHHXn755Y3126rHH3/8a1/72oYNG2oAAACwB2jXBHjatGnnnHNODQAAAP5r7TiA58yZ84UvfKHVXQcddNCRRx55+OGH9+rVa926dWvWrFm7du3SpUsfe+yxGgAAAOxJdhDAzc3NF1988caNGyvrAwcOnDBhwqc+9alWz1q5cuUvf/nL733ve7Xte/bZZ3/yk58sWrSoBPOSJUtKOR966KF9tjrppJPOOOOM2o7s5hU2bdo0c+bMuXPn3nfffStWrDj66KPLWeedd145vbaryp9r+vTpt99++/z581evXn3iiScOGzbs9NNPf/vb315/2M9+9rPKewoLFix45zvf2XjBq6666utf/3rLZlNTU/nH9ujRo3LY3//+95///OeLFy/e9qf4z3/+U96V6Nu3b//+/UePHv22t72tBgAAEG+vLVu2tLG7MdWKL37xi6U8d3h3q5deeqlr166tHlZqbdy4caVgt3fuaaedNmXKlO7du2/vgN28wrJly0aNGlXSt7J+4IEHXnfddUdsVb9eQrT8upbNEtvlyPoDxo8ff+GFF44cOfKPf/xj5ZplTj516tRPfvKTLSvr16/v3bv3888/37JyySWXtPp+weDBgx988MGWzY9//OOzZs2qP6C07v9s9fLLL9dac/DBB5ff/rGPfawGAACQbQc3wbrxxhsrK2WuWFKtPfd23m+//RoPKzPST3ziE+eee24b7VqUzDvqqKNmz57duGv3rzBv3rxBgwY11m+xZs2aMjq++eabazupzJA/+MEPNtZvUUK3jMovv/zylpVu3bqdffbZ9ceUni8pWzmxjHPr67c466yzKr/0Pe95zxVXXLG9+q1tncaXbB47dmwNAAAgW1sBXMrtD3/4Q2Xxc5/7XCnb2q767ne/++tf/7o9Rz733HOlclevXt3hVxg9evSqVau2d9bmzZu/+c1v1nZSKdgnn3yyjQO+/e1vz58/v2Xzoosuqr36pd5xxx2VU2bOnFm/+da3vrWUf/3KBRdc8Pjjj9evdO7ceeDAgaWKO3V61f/ZH/zgB7fddlsNAAAgWFsB/Mgjj5QarCwOHjy4tqvK6LXSlvvss8/UqVPLqHP9+vUPPfTQySefXL+3TDjHjBnTsVe4/fbbK2PVMo+94YYbli9fvm7duhL8JSBru6RLly4//elPlyxZ8uKLL5ZX0viHuuyyy1p+Puyww0499dT6vSWhK8eXl1q/eeaZZ5a+bdks/+rf/va39Qd84xvfKFPxksQPP/zw4sWLhw4dWr/34osvLvPtGgAAQKq2Arixl5qamoYMGVJZnDhx4l7bUbn50zXXXFMp6ptuuunzn/987969u3btevzxx//ud78r08v6A2688caVK1d24BXK8ZXX/4tf/OKcc87p2bPn/vvvX6Jx7ty5b3nLW2o7b/LkyV/60pf69OlTJuTllcyePbtUbv0BZXBdP44u89v6vaVm65+xXF5zZfxe+fxzGerWb5ZZdxkyv+lNb9q2WV7GrbfeWobGLQeU9wJmzJhRAwAASNVWAJdJZmVlwIABZeJa21VlMlm/WUq18pneEtiXXHJJ5aw//elPHXiFymeGy7y3/vZUxZvf/OZKmrZH3759K4FaBstl6Fo5rP63jxgxov4Ngubm5mnTprVs3nLLLbVXv876sH/uuef+9re/1R8wcuTIyu/q3r37Bz7wgfqVyl8PAAAgSlsB3DJObLF48eLarnrhhRfqvwRb25qvjYedcMIJlZWHHnqoo66wfv36BQsW1O8aNGhQmVRXjm/1sm0rp5T23uF16l9/p06dysS4fu/111/f8nPle87nnXde/WZ90m/z4Q9/uHECX4bA9cfMmzevBgAAkKqtAG78JHAJyKVLl9Z2SeWbt8UhhxzSeFjv3r0rKy1zy92/wl/+8pf2XKFnz561ndTqdXr16lVZeeKJJ+o3zz///C5durRsLly48N57761t/fzzPffc07Je0nrUqFH1J7Yk/U4pv33Dhg01AACASG0F8DHHHFO5mXDReK/jcePGbfk/bdwia9OmTZWV7T2CuPJLN27c2FFXaDy+1Su0/WzkVrXzOpXnFR188MGf+cxn6le2fQq6jH/rv+p82mmn1X+bt7b18b+1ndfc3LzL718AAAD8t2tqY98BBxwwbNiwuXPn1i9+//vfHz58eOPHhnfoiCOOqKysWLGi8bCnnnqqcpurI488sqOucPjhh7fnCsuWLavtpFav8/TTT1dWGl/ABRdcUP+w5RkzZlx99dW/+tWv6o+pfLu4VvcvajF27NgDDzywtiO7dn8vAACA14Gmtnefe+65lQC+6667JkyYsAtPyj300EO7deu2fv36lpV77rmnzEgrLT1nzpzKiS3du/tXKBPXyhXuu+++UsuViXH9x4/b6d57733llVfe8IY3tH2dfv36VVbe//73H3vssY8++ui2zZdeeumaa66p/yeU2e9HP/rRylnvete7Kitl9v7pT3+6BgAAwHZ0anv3Zz/72cah5be+9a2PfOQj9c/saad3v/vd9Zv//Oc/K6PO5ubmyZMnV8466qijOvAKlcf8Ll269LbbbqtfWb16df1Itp2ef/756dOn16+UzJ4yZUrlsP79+zeee+GFF9ZvXnHFFfWfcC7j3/rH/25TJsCVaL/22msrn6+uV94mmDlz5gMPPFADAABItYMAbmpq+tGPftT4TeA777zzmGOOKXn8ne9855Zbbpk1a9akSZPGjx9fucdyRePjhcoVpk6d+vTTT2/YsOHhhx8+9dRTW2ah2xx33HFDhw7twCuU4ytXOP/886+//voVK1a88MIL999//4knnlh+qO280rFleFuKukxxyysZPnx45XPRJ5xwQvmjNZ44atSo/fffv2Wzcp+qs88+u/GUMmr+8pe/XL9y9913n3LKKZXELW8HlNF0Kerjjz/+jDPO2IX3LAAAAF439mrPDZ9+/OMfV3KrnXr16lX5Pu2IESNKLbfz9C5dujz22GMDBgzowCts2rSpjJErTwPeoauuumrcuHEtm2vXrm3PF24rShVv7wFLX/nKV374wx82rpdmbnzi0Talk8veym2la1s/Mt2vX79999138+bNf/7zn+tj/tZbbz399NNrAAAAkTq156DRo0eXdurevXttJzXecum66657xzveUWufiRMnVup396+w9957l4nxAQcc0MZZjd+53aGTTz65W7dubRzw1a9+tY3HC2/v/YXG21+16Nq16w033HDQQQdV1letWlXmwLNnz54zZ86ujbIBAABel9oVwEWZHJapaRlUvvGNb2zP8cOGDZs+fXrj42pLEs+fP3/ChAn77bdfG6cPHjz4wQcfHDNmTOOu3b9CGZzef//9hx12WOOuzp07X3bZZZMmTartpPe+97133HFHnz59Wt07aas2Ti8vZvjw4ZXFffbZp/L434pBgwY9+eSTY8eObfyScKMy9278OjcAAECOvXb2mbdr1qyZMWPGnXfe+fvf/77+dsq1rbcmPu6444YMGTJixIgePXq0fZ3ly5dPmTJl8eLF5YdFixatXbv20K169+79vve978wzz9zhk5Z28wrPPvtsidK//vWvTzzxxIsvvjhw4MCTTjqpTFz79eu3YMGCyiOXdvgR6PHjx1955ZUvv/zyTTfdNGvWrJLozzzzTLlmmT+PHDnyQx/6UG1Hyoy9chvncuLNN99ca4eFCxdOmzZtyZIlK1aseOqpp5YtW7Z58+bSz3379u3fv3/5a5xyyimtfv0YAAAgx04HMP9Pmpuby7sGq1ataln5zW9+swsfxgYAAKBVAnhP8e9//7uMrzdu3Lhts/z8j3/8o6mpqQYAAEBH0Fd7hGeeeWbMmDEt9VuUTfULAADQgUyAX0sXXXTRwoULly9fXnl+cvfu3RctWrTvvvvWAAAA6CBmjK+lRx555IEHHmhcv/baa9UvAABAxxLAe5wrr7xyxIgRNQAAADqUAN4jdO7cuU+fPv3797/00kuHDBlSAwAAoKP5DjAAAAAROtUAAAAggAAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgz/JhZQAADtJJREFUggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGqAEAkEAAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEOF/AQAA//+lGi+OAAAABklEQVQDAEwrh/XqrS31AAAAAElFTkSuQmCC"}],"seen":{},"instructions":{},"report":null,"may_have_written":true,"snapshot":"4042e5308724e91d02e083d56d8fa9671a51085e"}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:1.1.2.evaluator', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_25995_0","name":"Finish","input":{"summary":"It does not greet","verdict":"fail","findings":[{"description":"Wrong word"}]}}],"stop_reason":"tool_use","usage":{"input_tokens":6498,"output_tokens":56,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.013556},"priced":true,"streamed":true,"reduced_max_tokens":null,"has_narration":true,"refusal_reason":""}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:1.1.2.evaluator', '{"kind":"returned","call":"toolu_25995_0","text":"Finished.","failed":false,"images":[],"seen":{},"instructions":{},"report":{"summary":"It does not greet","done":false,"blocked":"","steps":[],"repair":false,"resolved":[],"findings":[{"location":"","severity":"medium","description":"Wrong word","role":"","commit":""}],"proposals":[],"verdict":"fail","behavior_change":true,"test_changes":[],"setup":"","start":""},"may_have_written":true,"snapshot":"4042e5308724e91d02e083d56d8fa9671a51085e"}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:2.1.0.sprint-planner', '{"kind":"said","text":"# Goal\nDo the work.\n\n# Earlier rounds\n1. rejected (the sprint fails: It does not greet): Greet the visitor Add the page It does not greet\n\n# Open findings\n1. [medium] Wrong word\n\n# Sprint\nSprint 1, try 2 of 2.\nSprints until the user looks, this one included: 1.\nIf it has a page, give `start`: the Browser opens what that serves.\nThe gate runs on a fresh checkout too, so `setup` must also install what it needs.\n\n# plan.md\nOne page\n\n# sprint-contract.md\nIt greets\n\n# Why the last try failed\nIt does not greet\n\nRound 2. Your files become one commit; ignored files, $TMPDIR and processes are discarded. Later steps get only the files, your summary and Notes. Today is 2027-01-07.","purpose":"prompt","images":[],"core":"# Goal\nDo the work.","continued_step_id":""}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:2.1.0.sprint-planner', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_5455_0","name":"Bash","input":{"command":"echo ''One page'' > plan.md; echo ''It greets'' > sprint-contract.md"}}],"stop_reason":"tool_use","usage":{"input_tokens":1363,"output_tokens":49,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.003216},"priced":true,"streamed":true,"reduced_max_tokens":null,"has_narration":true,"refusal_reason":""}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:2.1.0.sprint-planner', '{"kind":"returned","call":"toolu_5455_0","text":"(no output)","failed":false,"images":[],"seen":{},"instructions":{},"report":null,"may_have_written":true,"snapshot":"4042e5308724e91d02e083d56d8fa9671a51085e"}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:2.1.0.sprint-planner', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_5770_0","name":"Finish","input":{"summary":"Greet the visitor"}}],"stop_reason":"tool_use","usage":{"input_tokens":1442,"output_tokens":38,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.003264},"priced":true,"streamed":true,"reduced_max_tokens":null,"has_narration":true,"refusal_reason":""}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:2.1.0.sprint-planner', '{"kind":"returned","call":"toolu_5770_0","text":"Finished.","failed":false,"images":[],"seen":{},"instructions":{},"report":{"summary":"Greet the visitor","done":false,"blocked":"","steps":[],"repair":false,"resolved":[],"findings":[],"proposals":[],"verdict":null,"behavior_change":true,"test_changes":[],"setup":"","start":""},"may_have_written":true,"snapshot":"4042e5308724e91d02e083d56d8fa9671a51085e"}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:2.1.1.generator', '{"kind":"said","text":"# Goal\nDo the work.\n\n# Earlier rounds\n1. rejected (the sprint fails: It does not greet): Greet the visitor Add the page It does not greet\n\n# Open findings\n1. [medium] Wrong word\n\n# This round so far\nsprint-planner: Greet the visitor\n\n# Sprint\nSprint 1, try 2 of 2.\n\n# plan.md\nOne page\n\n# sprint-contract.md\nIt greets\n\n# Why the last try failed\nIt does not greet\n\nRound 2. Your files become one commit; ignored files, $TMPDIR and processes are discarded. Later steps get only the files, your summary and Notes. Today is 2027-01-07.","purpose":"prompt","images":[],"core":"# Goal\nDo the work.","continued_step_id":""}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:2.1.1.generator', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_5531_0","name":"Bash","input":{"command":"mkdir -p \"$(dirname ''index.html'')\" && cat > ''index.html'' <<''END_OF_FILE''\n<h1>Hello</h1>\nEND_OF_FILE"}}],"stop_reason":"tool_use","usage":{"input_tokens":1382,"output_tokens":60,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.003364},"priced":true,"streamed":true,"reduced_max_tokens":null,"has_narration":true,"refusal_reason":""}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:2.1.1.generator', '{"kind":"returned","call":"toolu_5531_0","text":"(no output)","failed":false,"images":[],"seen":{},"instructions":{},"report":null,"may_have_written":true,"snapshot":"999f00cf71b34ff2cdac87a94501a966e19ed81c"}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:2.1.1.generator', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_5885_0","name":"Finish","input":{"summary":"Correct the page"}}],"stop_reason":"tool_use","usage":{"input_tokens":1471,"output_tokens":37,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.0033120000000000003},"priced":true,"streamed":true,"reduced_max_tokens":null,"has_narration":true,"refusal_reason":""}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:2.1.1.generator', '{"kind":"returned","call":"toolu_5885_0","text":"Finished.","failed":false,"images":[],"seen":{},"instructions":{},"report":{"summary":"Correct the page","done":false,"blocked":"","steps":[],"repair":false,"resolved":[],"findings":[],"proposals":[],"verdict":null,"behavior_change":true,"test_changes":[],"setup":"","start":""},"may_have_written":true,"snapshot":"999f00cf71b34ff2cdac87a94501a966e19ed81c"}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:2.1.2.evaluator', '{"kind":"said","text":"# Goal\nDo the work.\n\n# Open findings\n1. [medium] Wrong word\n\n# The app\nIt is running. Bash reaches it at localhost:$PORT.\n\n# Sprint\nSprint 1, try 2 of 2.\n\n# plan.md\nOne page\n\n# sprint-contract.md\nIt greets\n\nRound 2. Today is 2027-01-07.","purpose":"prompt","images":[],"core":"# Goal\nDo the work.","continued_step_id":""}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:2.1.2.evaluator', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_3995_0","name":"Browser","input":{"action":"open"}}],"stop_reason":"tool_use","usage":{"input_tokens":998,"output_tokens":34,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.002336},"priced":true,"streamed":true,"reduced_max_tokens":null,"has_narration":true,"refusal_reason":""}']
- [RPUSH, 'orchestrator:run:0ec5153e:journal:2.1.2.evaluator', '{"kind":"returned","call":"toolu_3995_0","text":"Page /: \n- heading \"Hello\" [level=1] [ref=e2]","failed":false,"images":[{"media_type":"image/png","data":"iVBORw0KGgoAAAANSUhEUgAABQAAAAMgCAIAAADz+lisAAAQAElEQVR4nOzdS6hVdd/A8e1DWZRdoUkXU6OLWkJGBYVENIwgatKgRAi7W1hCNmkSDVIrCbKRhFQUOKgoukDQhYIuWoGGRa+VokQXyG6oXfTdFMh5ztPlqddO7+n7+QwOe/3Xb7HX9Mt/7XX22b179wAAAAD+6f41AAAAgAABDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIGH8BfOaZZ04Y4ZxzzvmjAwAAAAT9TgBv27Ztwr879NBDf214/fr1o4ZnzZo1AAAAgP8HPAINAABAggAGAAAgQQADAACQIIABAABI2Gfw93nyySefffbZTZs2bd68+YMPPjj44IOPO+64qVOnnnrqqddcc82+++47+It99913K1asWLdu3fAGhrexZcuWo446asqUKZMnT541a9bVV189ceLEAQAAAP8If08Af/7559dff/3DDz88cvHrr7/eunXrSy+9tGrVqgd+Mn369MFfZs2aNfPmzXvnnXdGLv7PT37+vHLlyvvvv/+0004bAAAAMP79DY9AP//88zNmzBhVv6OsXbt29uzZjzzyyOCvsWTJktNPP31U/Y4y3Bk+44wzli5dOgAAAGD8+8M7wDt37rztttt+8dRnn302+D3btm2bO3fuqMlJkyadcsopn3766caNG/cs7tix48orrzz77LOPOeaYwV71wgsv3Hzzzf/N5K5duxYvXnzWWWcNb2MAAADAePaHA3jYpbfeeuvgz7ruuuu2bNmy5/Cggw669957L7nkkp9/8TvcHL7sssu2bt3689mvvvrqiiuuePrppwd7z7fffjt//vxRi4sWLbr88sunTp364Ycfrly5ctmyZXtODRt4eOrtt9/ef//9BwAAAIxbY/oI9LBsH3rooZEry5cvHxbvnvddnXvuuatWrRo58Mwzz2zYsGGw96xevXrPr3x/tnDhwqVLl5500kn77bff8O/w84IFC0YOvPfee4899tgAAACA8WxMA/jVV18deTjs3uHe76iZ884775BDDhm58vrrrw/2njVr1ow8HO7r3nLLLaNmFi9evM8+/7Y3/sYbbwwAAAAYz8Y0gEel7Pfff3/ggQdO+A9ffvnlyLE333xzsPeMuodp06YdccQRo2aOPPLIY489duSKAAYAABjv/nAAD7dnd/+KdevW/fa1fy4j165dO9hLtm/f/tZbb41cGbbuL04effTRIw+Hdz7M9QEAAADj1pj+H+A/15CbNm0a7CU//vjjDz/8MHJl2O2/ODlqfceOHb82CQAAwLgwpgE8Y8aMl19+ec/hYYcdtnDhwt+96sADDxzsJZMmTTr++OPff//9PSsjX0k90ubNm0cezpw5c+LEiQMAAADGrbEO4JGHX3zxxbXXXnv44YcPxtDwHkYG8PDzsHUnT548cmbjxo0fffTRqKsGAAAAjGdj+hKsk08+edTKkiVLfmN++/btd91116h3Yv0fjUrZXbt23X333aNm7rzzzlEr/3nnAAAAjC9jGsBz5syZPXv2yJU77rhj3rx5o37l+8033zzxxBM33HDDiSeeeNNNN+3dt08Nv27SpEkjV5YvX75o0aJ33313586dw7833njjfffdN3Lg4IMPnjt37gAAAIDxbEwfgZ44ceKDDz44bOAdO3bsWVz1k2OPPXbKlCn77rvvcNf3tddeG/Wqqr3ohBNOuP3224d1PXLxzp/82iXLli0b3tsAAACA8WxMd4CHpk+ffs899/zrX6O/d7gJ/OKLLz733HOvvPLKX1e/P1uwYMEFF1zwXw5ffPHF8+fPHwAAADDOjXUADw17cv369RdeeOHvTg47+fzzzz/ggAMGe9WECRMef/zxBx544Lf3dYdnhzOrV68eAAAAMP6N6SPQewz3gR999NHhfu9TTz21efPmjz/+eOPGjZ988snw1CGHHDJt2rSZM2fOmTNnWL9HHXXU4C8wbOBLL730oosuWrFixYYNG4b3MNyC3rJly/Drht07efLk4Q1cddVVe729AQAA+LtM2L179wAAAAD+6f6GR6ABAABg7AlgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAAEtkjKgAAB5VJREFUSBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAwAACgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAAS/hcAAP//4dDYbQAAAAZJREFUAwBu2vA40TsCmwAAAABJRU5ErkJggg=="}],"seen":{},"instructions":{},"report":null,"may_have_written":true,"snapshot":"75779a2aade34ec86d5da8b3d544a8887c8f14eb"}']
- [XADD, 'orchestrator:run:0ec5153e:milestones', 1799353269389-0, event, '{"kind":"round","text":"base: unverified","round_number":0}']
- [XADD, 'orchestrator:run:0ec5153e:milestones', 1799353273826-0, event, '{"kind":"round","text":"round 1 rejected: the sprint fails: It does not greet","ok":false,"round_number":1}']
- [XADD, 'orchestrator:run:0ec5153e:milestones', 1799353277469-0, event, '{"kind":"ended","text":"stopped: stopped on request; the round in progress is kept for `resume`","ok":false}']
- [SADD, 'orchestrator:run:0ec5153e:open', 2.1.0.sprint-planner, 2.1.1.generator, 2.1.2.evaluator]
- [HSET, 'orchestrator:run:0ec5153e:packs', 4042e5308724e91d02e083d56d8fa9671a51085e, '1']
- - HSET
  - orchestrator:run:0ec5153e:packs
  - 4042e5308724e91d02e083d56d8fa9671a51085e#0
  - !!binary |
    NzhlYjUxOTJhMjk5ZTVjYTYzYzljNDhkZjUzODI2MmJkNGZjODAxNQpQQUNLAAAAAgAAAAWQE3ic
    nY/NasMwEITv+xR7DwHrZ20phNKceiz0DfSzig2JFeR1n7+ip5Bj5vbNDAMjjRlNtKSKjROVTD5m
    7ZjNpDkoV4otipQfmIyDR2i8Ck6OY/d00N4zpTCa5JN1ufSOHnXMtiQ3KIKwy1wb1pZm3qQF6XB+
    ps9bTeE2100+UE3eGzJ69HgYuiDV+30R4bcH4Ku/E5SZ8XfZll4HuOT8bzzClQG+n6aOP/t6woET
    KTL8EtV9zSdU8Aelm2EArAl4nDM0MDAzMVEIcnV08XXVy01haHyfx/JvM8ML54NRhQffzNXKnH8n
    wBCiKDMvJbVCL6MkN4ehZPeltwd235Ock3xoxU8vdWazL7OnQVUV5CTmgQzabO/TuXUnT7GxbON0
    Va/2koRSdxeokuKCosy8Et3k/LySosTkEpDqxMTCtgPp+geF/nF/erJmW8cfzceVAK7/P06xAXic
    s8kwtHPPz09Jqky10QeyuQAxVQUpOXic889LVShITE/lAgAPgALqOnic8yxRSC9KTS0p5gIAE04D
    cjmvYXBOFXZSdhzCMk6yDUvPBEvC
- [HSET, 'orchestrator:run:0ec5153e:packs', 75779a2aade34ec86d5da8b3d544a8887c8f14eb, '1']
- - HSET
  - orchestrator:run:0ec5153e:packs
  - 75779a2aade34ec86d5da8b3d544a8887c8f14eb#0
  - !!binary |
    NzhlYjUxOTJhMjk5ZTVjYTYzYzljNDhkZjUzODI2MmJkNGZjODAxNQpQQUNLAAAAAgAAAAWREnic
    nYxBigIxEEX3OUXtB6Er6UoqIiJ4gAFvECuV6QHtSKy+/7gUl/N2j8f/NlSBaWYfclEkbKWGxtyi
    IEXU1jxnTD6lXKN7lKGrQWK9EmZffM5KUmKQLDPXRoF99Nc6N+EJyZXNlj6gD1n0aaPYSw7vdrp1
    KbelP+0ImHIOFHya4Wt64aTf779m+u8Dd+5jqBjYovAoP+rc99t2d9nWPUwqhBT0I/VtrXvw7g+a
    NluqrAl4nDM0MDAzMVEIcnV08XXVy01haHyfx/JvM8ML54NRhQffzNXKnH8nwBCiKDMvJbVCL6Mk
    N4dhRpaXlOoeT42XsXW8Ob/Sb648voIDqqogJzEPZNBme5/OrTt5io1lG6ererWXJJS6u0CVFBcU
    ZeaV6Cbn55UUJSaXgFQnJha2HUjXPyj0j/vTkzXbOv5oPq4EAM5qPQw/eJyzyTC080jNycm30Qey
    uAAk8wRUOXic889LVShITE/lAgAPgALqOnic8yxRSC9KTS0p5gIAE04DcvFYz84xyA9mEsnd8WRM
    oEU8I7vy
- [HSET, 'orchestrator:run:0ec5153e:packs', 78eb5192a299e5ca63c9c48df538262bd4fc8015, '1']
- - HSET
  - orchestrator:run:0ec5153e:packs
  - 78eb5192a299e5ca63c9c48df538262bd4fc8015#0
  - !!binary |
    ClBBQ0sAAAACAAAAA58MeJyNi0EOwiAQAO+8Yu9eCgssJMb4C88LLKmxFUPpwd9bfYFzmNPM6CIQ
    RBwxife1BGTBWNOkXTU1kvUGk/cmk3XqxV2eA3IgKs6gYxusFopiDbOWXG0RnShrxxWPnvcxtw77
    Jh3OX1+XlnmZ2zYuoClGdGh8gNN0oHJb1/sY8vegbq0/IL1hzPJ71AcASz38pQJ4nDM0MDAzMVEI
    cnV08XXVy01haHyfx/JvM8ML54NRhQffzNXKnH8nAADlKA7vOHicc1QoSExP1eMCAAqmAjfpqW42
    SxfRAdOfO4eTn0WtpDle8Q==
- [HSET, 'orchestrator:run:0ec5153e:packs', 9b91d6adc9226d4187faf82037588dcc125bd3b9, '1']
- - HSET
  - orchestrator:run:0ec5153e:packs
  - 9b91d6adc9226d4187faf82037588dcc125bd3b9#0
  - !!binary |
    NzhlYjUxOTJhMjk5ZTVjYTYzYzljNDhkZjUzODI2MmJkNGZjODAxNQpQQUNLAAAAAgAAAASSEnic
    nY/NasMwEITveoq9h4J+LFkbSsgtx0LfYLVeYUNiFXmd5697Cz1mbsN8MzDaRSAHInJ5Ks46Rkql
    jAV9HZCHXD0ni7EMNbH5oS6rwpilRIeePKJEphT4D51qDNknX6ahcrYuGtp1bh1a51k27aSH+Xx1
    13tjus9t0wu4ETHE4BPCyR4y3B6PRVXeHjC3452CzgLPZVsO3Jivl/LH976ewQpHF4P8i9q+Tmdw
    5hfcMV0Wpgd4nDM0MDAzMVEIcnV08XXVy01haHyfx/JvM8ML54NRhQffzNXKnH8nwBCiqCAnMQ+k
    ZLO9T+fWnTzFxrKN01W92ksSSt1doEqKC4oy80p0k/PzSooSk0tAqhMTC9sOpOsfFPrH/enJmm0d
    fzQfVwIAB0Auczl4nPPPS1UoSExP5QIAD4AC6jp4nPMsUUgvSk0tKeYCABNOA3ItvNo9+6ixRlbz
    SiooRpWeF5a5rA==
- [HSET, 'orchestrator:run:0ec5153e:results', 0.1.0.gate, '{"step":{"round":0,"role":"gate","attempt":1,"index":0,"start":"78eb5192a299e5ca63c9c48df538262bd4fc8015","parent":"","task":"","after":[],"declared_changes":[],"repaired_round":null,"batch":[]},"commit":"78eb5192a299e5ca63c9c48df538262bd4fc8015","tree":"","change":{"files":0,"added":0,"removed":0},"report":null,"verdict":{"accepted":true,"reason":"unverified","standing":{"checks":[]},"gain":false,"unproven":false,"viable":true,"gained":[],"lost":[],"notes":[],"output":"","evidence":null},"problem":"","crashed":false,"notes":null,"batch":[],"base_verdict":null}']
- [HSET, 'orchestrator:run:0ec5153e:results', 1.1.0.sprint-planner, '{"step":{"round":1,"role":"sprint-planner","attempt":1,"index":0,"start":"78eb5192a299e5ca63c9c48df538262bd4fc8015","parent":"78eb5192a299e5ca63c9c48df538262bd4fc8015","task":"","after":[],"declared_changes":[],"repaired_round":null,"batch":[]},"commit":"9b91d6adc9226d4187faf82037588dcc125bd3b9","tree":"83aaa18db101c9a6bb7b92f49c48f2c6095b4f6c","change":{"files":2,"added":2,"removed":0},"report":{"summary":"Greet the visitor","done":false,"blocked":"","steps":[],"repair":false,"resolved":[],"findings":[],"proposals":[],"verdict":null,"behavior_change":true,"test_changes":[],"setup":"","start":""},"verdict":null,"problem":"","crashed":false,"notes":null,"batch":[],"base_verdict":null}']
- [HSET, 'orchestrator:run:0ec5153e:results', 1.1.1.generator, '{"step":{"round":1,"role":"generator","attempt":1,"index":1,"start":"9b91d6adc9226d4187faf82037588dcc125bd3b9","parent":"78eb5192a299e5ca63c9c48df538262bd4fc8015","task":"","after":["1.1.0.sprint-planner"],"declared_changes":[],"repaired_round":null,"batch":[]},"commit":"4042e5308724e91d02e083d56d8fa9671a51085e","tree":"3b451f4b75fd59bd28ee372ea18ff4f15190e538","change":{"files":3,"added":3,"removed":0},"report":{"summary":"Add the page","done":false,"blocked":"","steps":[],"repair":false,"resolved":[],"findings":[],"proposals":[],"verdict":null,"behavior_change":true,"test_changes":[],"setup":"","start":""},"verdict":null,"problem":"","crashed":false,"notes":null,"batch":[],"base_verdict":null}']
- [HSET, 'orchestrator:run:0ec5153e:results', 1.1.2.evaluator, '{"step":{"round":1,"role":"evaluator","attempt":1,"index":2,"start":"4042e5308724e91d02e083d56d8fa9671a51085e","parent":"78eb5192a299e5ca63c9c48df538262bd4fc8015","task":"","after":["1.1.0.sprint-planner","1.1.1.generator"],"declared_changes":[],"repaired_round":null,"batch":[]},"commit":"4042e5308724e91d02e083d56d8fa9671a51085e","tree":"3b451f4b75fd59bd28ee372ea18ff4f15190e538","change":{"files":0,"added":0,"removed":0},"report":{"summary":"It does not greet","done":false,"blocked":"","steps":[],"repair":false,"resolved":[],"findings":[{"location":"","severity":"medium","description":"Wrong word","role":"","commit":""}],"proposals":[],"verdict":"fail","behavior_change":true,"test_changes":[],"setup":"","start":""},"verdict":null,"problem":"","crashed":false,"notes":null,"batch":[],"base_verdict":null}']
- [HSET, 'orchestrator:run:0ec5153e:results', 1.1.3.gate, '{"step":{"round":1,"role":"gate","attempt":1,"index":3,"start":"4042e5308724e91d02e083d56d8fa9671a51085e","parent":"78eb5192a299e5ca63c9c48df538262bd4fc8015","task":"","after":["1.1.0.sprint-planner","1.1.1.generator","1.1.2.evaluator"],"declared_changes":[],"repaired_round":null,"batch":[]},"commit":"4042e5308724e91d02e083d56d8fa9671a51085e","tree":"","change":{"files":0,"added":0,"removed":0},"report":null,"verdict":{"accepted":true,"reason":"unverified","standing":{"checks":[]},"gain":false,"unproven":false,"viable":true,"gained":[],"lost":[],"notes":[],"output":"","evidence":null},"problem":"","crashed":false,"notes":null,"batch":[],"base_verdict":null}']
- [HSET, 'orchestrator:run:0ec5153e:results', 2.1.0.sprint-planner, '{"step":{"round":2,"role":"sprint-planner","attempt":1,"index":0,"start":"4042e5308724e91d02e083d56d8fa9671a51085e","parent":"78eb5192a299e5ca63c9c48df538262bd4fc8015","task":"","after":[],"declared_changes":[],"repaired_round":null,"batch":[]},"commit":"4042e5308724e91d02e083d56d8fa9671a51085e","tree":"3b451f4b75fd59bd28ee372ea18ff4f15190e538","change":{"files":0,"added":0,"removed":0},"report":{"summary":"Greet the visitor","done":false,"blocked":"","steps":[],"repair":false,"resolved":[],"findings":[],"proposals":[],"verdict":null,"behavior_change":true,"test_changes":[],"setup":"","start":""},"verdict":null,"problem":"","crashed":false,"notes":null,"batch":[],"base_verdict":null}']
- [HSET, 'orchestrator:run:0ec5153e:results', 2.1.1.generator, '{"step":{"round":2,"role":"generator","attempt":1,"index":1,"start":"4042e5308724e91d02e083d56d8fa9671a51085e","parent":"78eb5192a299e5ca63c9c48df538262bd4fc8015","task":"","after":["2.1.0.sprint-planner"],"declared_changes":[],"repaired_round":null,"batch":[]},"commit":"75779a2aade34ec86d5da8b3d544a8887c8f14eb","tree":"8548239ae151fad3f88f6c1561eff289172779d6","change":{"files":3,"added":3,"removed":0},"report":{"summary":"Correct the page","done":false,"blocked":"","steps":[],"repair":false,"resolved":[],"findings":[],"proposals":[],"verdict":null,"behavior_change":true,"test_changes":[],"setup":"","start":""},"verdict":null,"problem":"","crashed":false,"notes":null,"batch":[],"base_verdict":null}']
- [RPUSH, 'orchestrator:run:0ec5153e:rounds', '{"number":0,"steps":["0.1.0.gate"],"parent":"78eb5192a299e5ca63c9c48df538262bd4fc8015","candidate":"78eb5192a299e5ca63c9c48df538262bd4fc8015","accepted":true,"reason":"unverified","summary":"","done":false,"claimed":false,"blocked":"","crash":"","gain":false,"unproven":false,"measured":{"checks":[]},"head":"78eb5192a299e5ca63c9c48df538262bd4fc8015","standing":{"checks":[]},"delivered":"78eb5192a299e5ca63c9c48df538262bd4fc8015","ever_met":true,"findings":[],"proposals":[],"archived":[],"gate_revision":0,"is_remeasurement":false,"declared_changes":[],"concerns":[],"evidence":null,"inherited_evidence":null,"review_items":[],"assessment":null,"closing_summary":"","repaired_round":null,"notes_step_ids":[],"is_rebase":false,"batch":[],"base_task_ids":[]}']
- [RPUSH, 'orchestrator:run:0ec5153e:rounds', '{"number":1,"steps":["1.1.0.sprint-planner","1.1.1.generator","1.1.2.evaluator","1.1.3.gate"],"parent":"78eb5192a299e5ca63c9c48df538262bd4fc8015","candidate":"4042e5308724e91d02e083d56d8fa9671a51085e","accepted":false,"reason":"the sprint fails: It does not greet","summary":"Greet the visitor\nAdd the page\nIt does not greet","done":false,"claimed":false,"blocked":"","crash":"","gain":false,"unproven":false,"measured":{"checks":[]},"head":"78eb5192a299e5ca63c9c48df538262bd4fc8015","standing":{"checks":[]},"delivered":"78eb5192a299e5ca63c9c48df538262bd4fc8015","ever_met":true,"findings":[{"location":"","severity":"medium","description":"Wrong word","role":"evaluator","commit":"4042e5308724e91d02e083d56d8fa9671a51085e"}],"proposals":[],"archived":[],"gate_revision":0,"is_remeasurement":false,"declared_changes":[],"concerns":[],"evidence":null,"inherited_evidence":null,"review_items":[],"assessment":null,"closing_summary":"","repaired_round":null,"notes_step_ids":[],"is_rebase":false,"batch":[],"base_task_ids":[]}']
- [HSET, 'orchestrator:run:0ec5153e:step:0.1.0.gate', action, started]
- [HSET, 'orchestrator:run:0ec5153e:step:0.1.0.gate', beat, '1799353269380']
- [HSET, 'orchestrator:run:0ec5153e:step:0.1.0.gate', claims, '1']
- [HSET, 'orchestrator:run:0ec5153e:step:0.1.0.gate', fence, '1799353268827']
- [HSET, 'orchestrator:run:0ec5153e:step:0.1.0.gate', lease, '0']
- [HSET, 'orchestrator:run:0ec5153e:step:0.1.0.gate', ms, '553']
- [HSET, 'orchestrator:run:0ec5153e:step:0.1.0.gate', not_before, '1799353269380']
- [HSET, 'orchestrator:run:0ec5153e:step:0.1.0.gate', published, '0']
- [HSET, 'orchestrator:run:0ec5153e:step:0.1.0.gate', published_at, '1799353268791']
- [HSET, 'orchestrator:run:0ec5153e:step:0.1.0.gate', step, '{"round":0,"role":"gate","attempt":1,"index":0,"start":"78eb5192a299e5ca63c9c48df538262bd4fc8015","parent":"","task":"","after":[],"declared_changes":[],"repaired_round":null,"batch":[]}']
- [HSET, 'orchestrator:run:0ec5153e:step:0.1.0.gate', token, 1f151f4a656351df]
- [HSET, 'orchestrator:run:0ec5153e:step:0.1.0.gate', worker, worker-1@host]
- [HSET, 'orchestrator:run:0ec5153e:step:0.1.0.gate', writes, '2']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.0.sprint-planner', action, Finish Greet the visitor]
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.0.sprint-planner', beat, '1799353269734']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.0.sprint-planner', claims, '1']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.0.sprint-planner', fence, '1799353269395']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.0.sprint-planner', input_tokens, '2671']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.0.sprint-planner', lease, '0']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.0.sprint-planner', ms, '339']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.0.sprint-planner', not_before, '1799353269734']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.0.sprint-planner', output_tokens, '87']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.0.sprint-planner', published, '0']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.0.sprint-planner', published_at, '1799353269390']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.0.sprint-planner', step, '{"round":1,"role":"sprint-planner","attempt":1,"index":0,"start":"78eb5192a299e5ca63c9c48df538262bd4fc8015","parent":"78eb5192a299e5ca63c9c48df538262bd4fc8015","task":"","after":[],"declared_changes":[],"repaired_round":null,"batch":[]}']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.0.sprint-planner', token, 37e0db075824532d]
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.0.sprint-planner', usd, '0.006212']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.0.sprint-planner', worker, worker-1@host]
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.0.sprint-planner', writes, '7']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.1.generator', action, Finish Add the page]
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.1.generator', beat, '1799353270000']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.1.generator', claims, '1']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.1.generator', fence, '1799353269747']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.1.generator', input_tokens, '2747']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.1.generator', lease, '0']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.1.generator', ms, '253']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.1.generator', not_before, '1799353270000']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.1.generator', output_tokens, '97']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.1.generator', published, '0']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.1.generator', published_at, '1799353269736']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.1.generator', step, '{"round":1,"role":"generator","attempt":1,"index":1,"start":"9b91d6adc9226d4187faf82037588dcc125bd3b9","parent":"78eb5192a299e5ca63c9c48df538262bd4fc8015","task":"","after":["1.1.0.sprint-planner"],"declared_changes":[],"repaired_round":null,"batch":[]}']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.1.generator', token, 503459688d520c35]
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.1.generator', usd, '0.006464']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.1.generator', worker, worker-1@host]
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.1.generator', writes, '7']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.2.evaluator', action, Finish It does not greet]
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.2.evaluator', beat, '1799353273760']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.2.evaluator', claims, '1']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.2.evaluator', fence, '1799353270007']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.2.evaluator', input_tokens, '11233']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.2.evaluator', lease, '0']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.2.evaluator', ms, '3753']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.2.evaluator', not_before, '1799353273760']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.2.evaluator', output_tokens, '126']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.2.evaluator', published, '0']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.2.evaluator', published_at, '1799353270002']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.2.evaluator', step, '{"round":1,"role":"evaluator","attempt":1,"index":2,"start":"4042e5308724e91d02e083d56d8fa9671a51085e","parent":"78eb5192a299e5ca63c9c48df538262bd4fc8015","task":"","after":["1.1.0.sprint-planner","1.1.1.generator"],"declared_changes":[],"repaired_round":null,"batch":[]}']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.2.evaluator', token, 0a51934abd6f78a7]
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.2.evaluator', usd, '0.023726']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.2.evaluator', worker, worker-1@host]
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.2.evaluator', writes, '12']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.3.gate', action, started]
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.3.gate', beat, '1799353273822']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.3.gate', claims, '1']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.3.gate', fence, '1799353273766']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.3.gate', lease, '0']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.3.gate', ms, '56']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.3.gate', not_before, '1799353273822']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.3.gate', published, '0']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.3.gate', published_at, '1799353273762']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.3.gate', step, '{"round":1,"role":"gate","attempt":1,"index":3,"start":"4042e5308724e91d02e083d56d8fa9671a51085e","parent":"78eb5192a299e5ca63c9c48df538262bd4fc8015","task":"","after":["1.1.0.sprint-planner","1.1.1.generator","1.1.2.evaluator"],"declared_changes":[],"repaired_round":null,"batch":[]}']
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.3.gate', token, f0c2d1cdea34bf41]
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.3.gate', worker, worker-1@host]
- [HSET, 'orchestrator:run:0ec5153e:step:1.1.3.gate', writes, '2']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.0.sprint-planner', action, Finish Greet the visitor]
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.0.sprint-planner', beat, '1799353274085']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.0.sprint-planner', claims, '1']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.0.sprint-planner', fence, '1799353273833']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.0.sprint-planner', input_tokens, '2805']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.0.sprint-planner', lease, '0']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.0.sprint-planner', ms, '252']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.0.sprint-planner', not_before, '1799353274085']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.0.sprint-planner', output_tokens, '87']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.0.sprint-planner', published, '0']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.0.sprint-planner', published_at, '1799353273828']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.0.sprint-planner', step, '{"round":2,"role":"sprint-planner","attempt":1,"index":0,"start":"4042e5308724e91d02e083d56d8fa9671a51085e","parent":"78eb5192a299e5ca63c9c48df538262bd4fc8015","task":"","after":[],"declared_changes":[],"repaired_round":null,"batch":[]}']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.0.sprint-planner', token, 27b13c644f0066c9]
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.0.sprint-planner', usd, '0.00648']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.0.sprint-planner', worker, worker-1@host]
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.0.sprint-planner', writes, '7']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.1.generator', action, Finish Correct the page]
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.1.generator', beat, '1799353274391']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.1.generator', claims, '1']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.1.generator', fence, '1799353274091']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.1.generator', input_tokens, '2853']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.1.generator', lease, '0']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.1.generator', ms, '300']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.1.generator', not_before, '1799353274391']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.1.generator', output_tokens, '97']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.1.generator', published, '0']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.1.generator', published_at, '1799353274087']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.1.generator', step, '{"round":2,"role":"generator","attempt":1,"index":1,"start":"4042e5308724e91d02e083d56d8fa9671a51085e","parent":"78eb5192a299e5ca63c9c48df538262bd4fc8015","task":"","after":["2.1.0.sprint-planner"],"declared_changes":[],"repaired_round":null,"batch":[]}']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.1.generator', token, d679337474f811e9]
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.1.generator', usd, '0.006676']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.1.generator', worker, worker-1@host]
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.1.generator', writes, '7']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.2.evaluator', action, '']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.2.evaluator', beat, '1799353277607']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.2.evaluator', claims, '1']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.2.evaluator', fence, '1799353274400']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.2.evaluator', input_tokens, '998']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.2.evaluator', lease, '0']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.2.evaluator', ms, '3207']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.2.evaluator', not_before, '1799353277607']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.2.evaluator', output_tokens, '34']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.2.evaluator', published, '0']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.2.evaluator', published_at, '1799353274394']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.2.evaluator', step, '{"round":2,"role":"evaluator","attempt":1,"index":2,"start":"75779a2aade34ec86d5da8b3d544a8887c8f14eb","parent":"78eb5192a299e5ca63c9c48df538262bd4fc8015","task":"","after":["2.1.0.sprint-planner","2.1.1.generator"],"declared_changes":[],"repaired_round":null,"batch":[]}']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.2.evaluator', token, da89a8438544c1e9]
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.2.evaluator', usd, '0.002336']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.2.evaluator', wait_reason, '']
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.2.evaluator', worker, worker-1@host]
- [HSET, 'orchestrator:run:0ec5153e:step:2.1.2.evaluator', writes, '8']
- [SADD, 'orchestrator:run:0ec5153e:steps', 0.1.0.gate, 1.1.0.sprint-planner, 1.1.1.generator, 1.1.2.evaluator, 1.1.3.gate, 2.1.0.sprint-planner, 2.1.1.generator, 2.1.2.evaluator]
- [ZADD, 'orchestrator:runs', 1799353268755, 0ec5153e]
expected:
  diff: ''
  events:
  - id: 1799353268830-0
    images: []
    is_continuation: false
    kind: started
    ok: true
    round_number: null
    step: 0.1.0.gate
    text: started
    tool_name: ''
  - id: 1799353269380-0
    images: []
    is_continuation: false
    kind: finished
    ok: true
    round_number: null
    step: 0.1.0.gate
    text: unverified
    tool_name: ''
  - id: 1799353269389-0
    images: []
    is_continuation: false
    kind: round
    ok: true
    round_number: 0
    step: ''
    text: 'base: unverified'
    tool_name: ''
  - id: 1799353269396-0
    images: []
    is_continuation: false
    kind: started
    ok: true
    round_number: null
    step: 1.1.0.sprint-planner
    text: started
    tool_name: ''
  - id: 1799353269617-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 1.1.0.sprint-planner
    text: Bash echo 'One page' > plan.md; echo 'It greets' > sprint-contract.md
    tool_name: Bash
  - id: 1799353269660-0
    images: []
    is_continuation: false
    kind: returned
    ok: true
    round_number: null
    step: 1.1.0.sprint-planner
    text: (no output)
    tool_name: ''
  - id: 1799353269663-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 1.1.0.sprint-planner
    text: Finish Greet the visitor
    tool_name: Finish
  - id: 1799353269689-0
    images: []
    is_continuation: false
    kind: returned
    ok: true
    round_number: null
    step: 1.1.0.sprint-planner
    text: Finished.
    tool_name: ''
  - id: 1799353269734-0
    images: []
    is_continuation: false
    kind: finished
    ok: true
    round_number: null
    step: 1.1.0.sprint-planner
    text: Greet the visitor
    tool_name: ''
  - id: 1799353269748-0
    images: []
    is_continuation: false
    kind: started
    ok: true
    round_number: null
    step: 1.1.1.generator
    text: started
    tool_name: ''
  - id: 1799353269902-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 1.1.1.generator
    text: Bash mkdir -p "$(dirname 'index.html')" && cat > 'index.html' <<'END_OF_FILE' <h1>Goodbye</h1> END_OF_FILE
    tool_name: Bash
  - id: 1799353269949-0
    images: []
    is_continuation: false
    kind: returned
    ok: true
    round_number: null
    step: 1.1.1.generator
    text: (no output)
    tool_name: ''
  - id: 1799353269951-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 1.1.1.generator
    text: Finish Add the page
    tool_name: Finish
  - id: 1799353269962-0
    images: []
    is_continuation: false
    kind: returned
    ok: true
    round_number: null
    step: 1.1.1.generator
    text: Finished.
    tool_name: ''
  - id: 1799353270000-0
    images: []
    is_continuation: false
    kind: finished
    ok: true
    round_number: null
    step: 1.1.1.generator
    text: Add the page
    tool_name: ''
  - id: 1799353270008-0
    images: []
    is_continuation: false
    kind: started
    ok: true
    round_number: null
    step: 1.1.2.evaluator
    text: started
    tool_name: ''
  - id: 1799353270152-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 1.1.2.evaluator
    text: Start the app
    tool_name: ''
  - id: 1799353270522-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 1.1.2.evaluator
    text: Browser open
    tool_name: Browser
  - id: 1799353273231-0
    images: ['image:8bf3624bf9074039.png']
    is_continuation: false
    kind: returned
    ok: true
    round_number: null
    step: 1.1.2.evaluator
    text: "Page /: \n- heading \"Goodbye\" [level=1] [ref=e2]"
    tool_name: ''
  - id: 1799353273239-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 1.1.2.evaluator
    text: Browser screenshot
    tool_name: Browser
  - id: 1799353273624-0
    images: ['image:8bf3624bf9074039.png']
    is_continuation: false
    kind: returned
    ok: true
    round_number: null
    step: 1.1.2.evaluator
    text: "Page /: \n- heading \"Goodbye\" [level=1] [ref=e2]"
    tool_name: ''
  - id: 1799353273626-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 1.1.2.evaluator
    text: Finish It does not greet
    tool_name: Finish
  - id: 1799353273627-0
    images: []
    is_continuation: false
    kind: returned
    ok: true
    round_number: null
    step: 1.1.2.evaluator
    text: Finished.
    tool_name: ''
  - id: 1799353273760-0
    images: []
    is_continuation: false
    kind: finished
    ok: true
    round_number: null
    step: 1.1.2.evaluator
    text: It does not greet
    tool_name: ''
  - id: 1799353273768-0
    images: []
    is_continuation: false
    kind: started
    ok: true
    round_number: null
    step: 1.1.3.gate
    text: started
    tool_name: ''
  - id: 1799353273822-0
    images: []
    is_continuation: false
    kind: finished
    ok: true
    round_number: null
    step: 1.1.3.gate
    text: unverified
    tool_name: ''
  - id: 1799353273826-0
    images: []
    is_continuation: false
    kind: round
    ok: false
    round_number: 1
    step: ''
    text: 'round 1 rejected: the sprint fails: It does not greet'
    tool_name: ''
  - id: 1799353273835-0
    images: []
    is_continuation: false
    kind: started
    ok: true
    round_number: null
    step: 2.1.0.sprint-planner
    text: started
    tool_name: ''
  - id: 1799353274021-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 2.1.0.sprint-planner
    text: Bash echo 'One page' > plan.md; echo 'It greets' > sprint-contract.md
    tool_name: Bash
  - id: 1799353274040-0
    images: []
    is_continuation: false
    kind: returned
    ok: true
    round_number: null
    step: 2.1.0.sprint-planner
    text: (no output)
    tool_name: ''
  - id: 1799353274044-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 2.1.0.sprint-planner
    text: Finish Greet the visitor
    tool_name: Finish
  - id: 1799353274064-0
    images: []
    is_continuation: false
    kind: returned
    ok: true
    round_number: null
    step: 2.1.0.sprint-planner
    text: Finished.
    tool_name: ''
  - id: 1799353274085-0
    images: []
    is_continuation: false
    kind: finished
    ok: true
    round_number: null
    step: 2.1.0.sprint-planner
    text: Greet the visitor
    tool_name: ''
  - id: 1799353274093-0
    images: []
    is_continuation: false
    kind: started
    ok: true
    round_number: null
    step: 2.1.1.generator
    text: started
    tool_name: ''
  - id: 1799353274265-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 2.1.1.generator
    text: Bash mkdir -p "$(dirname 'index.html')" && cat > 'index.html' <<'END_OF_FILE' <h1>Hello</h1> END_OF_FILE
    tool_name: Bash
  - id: 1799353274319-0
    images: []
    is_continuation: false
    kind: returned
    ok: true
    round_number: null
    step: 2.1.1.generator
    text: (no output)
    tool_name: ''
  - id: 1799353274324-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 2.1.1.generator
    text: Finish Correct the page
    tool_name: Finish
  - id: 1799353274345-0
    images: []
    is_continuation: false
    kind: returned
    ok: true
    round_number: null
    step: 2.1.1.generator
    text: Finished.
    tool_name: ''
  - id: 1799353274391-0
    images: []
    is_continuation: false
    kind: finished
    ok: true
    round_number: null
    step: 2.1.1.generator
    text: Correct the page
    tool_name: ''
  - id: 1799353274402-0
    images: []
    is_continuation: false
    kind: started
    ok: true
    round_number: null
    step: 2.1.2.evaluator
    text: started
    tool_name: ''
  - id: 1799353274607-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 2.1.2.evaluator
    text: Start the app
    tool_name: ''
  - id: 1799353275032-0
    images: []
    is_continuation: false
    kind: called
    ok: true
    round_number: null
    step: 2.1.2.evaluator
    text: Browser open
    tool_name: Browser
  - id: 1799353277377-0
    images: ['image:c5504c1a5ddedf83.png']
    is_continuation: false
    kind: returned
    ok: true
    round_number: null
    step: 2.1.2.evaluator
    text: "Page /: \n- heading \"Hello\" [level=1] [ref=e2]"
    tool_name: ''
  - id: 1799353277469-0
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
    branch: orchestrator/0ec5153e
    cause: null
    created: 1799353268.755
    earlier_goals: []
    evidence: null
    goal: Do the work.
    id: 0ec5153e
    mode: sprint
    pause_requested: false
    reason: stopped on request; the round in progress is kept for `resume`
    repo: /home/user/repo
    review_items: []
    review_off: false
    round: 2
    rounds:
    - accepted: false
      number: 1
      outcome: rejected
      reason: 'the sprint fails: It does not greet'
      repaired_round: null
      roles: [sprint-planner, generator, evaluator]
      summary: 'Greet the visitor

        Add the page

        It does not greet'
      unproven: false
    scripted: false
    seconds: 8.713
    spending:
      roles:
        evaluator:
          seconds: 6.96
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 12231, output_tokens: 160, usd: 0.026062000000000002}
        gate:
          seconds: 0.6090000000000001
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 0, output_tokens: 0, usd: 0.0}
        generator:
          seconds: 0.5529999999999999
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 5600, output_tokens: 194, usd: 0.013139999999999999}
        sprint-planner:
          seconds: 0.591
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 5476, output_tokens: 174, usd: 0.012691999999999998}
      rounds:
        '0':
          seconds: 0.553
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 0, output_tokens: 0, usd: 0.0}
        '1':
          seconds: 4.401000000000001
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 16651, output_tokens: 310, usd: 0.036402000000000004}
        '2':
          seconds: 3.7589999999999995
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 6656, output_tokens: 218, usd: 0.015491999999999999}
    standing:
      checks: []
    state: stopped
    task_count: 0
    tasks: []
    unpriced: ''
    unverified: false
    usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 23307, output_tokens: 528, usd: 0.051894}
