commands:
- [HSET, 'orchestrator:run:4bc259ba', beat, '1799305435146']
- [HSET, 'orchestrator:run:4bc259ba', card, '{"goal":"Do the work.","mode":"sprint","repo":"/home/user/repo","branch":"orchestrator/4bc259ba","unverified":false,"scripted":false}']
- [HSET, 'orchestrator:run:4bc259ba', created, '1799305423473']
- [HSET, 'orchestrator:run:4bc259ba', ended_by, 41cc81018419f968]
- [HSET, 'orchestrator:run:4bc259ba', format, '1']
- [HSET, 'orchestrator:run:4bc259ba', id, 4bc259ba]
- [HSET, 'orchestrator:run:4bc259ba', input_tokens, '19811']
- [HSET, 'orchestrator:run:4bc259ba', ms, '11556']
- [HSET, 'orchestrator:run:4bc259ba', output_tokens, '528']
- [HSET, 'orchestrator:run:4bc259ba', queue, 'orchestrator:queue:cluster']
- [HSET, 'orchestrator:run:4bc259ba', reason, stopped on request; the round in progress is kept for `resume`]
- [HSET, 'orchestrator:run:4bc259ba', spec, '{"id": "4bc259ba", "scenario": {"goal": "Do the work.", "repo": "/home/user/repo", "mode": "sprint", "rounds": 2, "attempts": 1, "setup": null, "gate": [], "protect": [], "editable": [], "models": {}, "budget": {"usd": 20.0, "tokens": 100000000, "time": 43200.0}, "sprints": 1, "app": null, "search": true, "sandbox": {"read": [], "write": [], "env": [], "network": true}, "runner": "builtin", "script": null}, "roles": {"brainstormer": {"name": "brainstormer", "prompt": "You help the user decide what to build next, toward their big goal if they have one. Learn the project first, if\nthere is one; plan.md is its plan. Offer concrete ideas, ask one short question at a time, and keep the scope to what\none sprint can make work. Once they agree, Finish with the brief: who it is for, what they can do with it, its look\nand feel, and what is left out. The builders will know nothing else of this talk.", "description": "Talks an idea through with the user, and writes the next sprint''s brief.", "team": false, "tools": ["Read", "Glob", "Grep"], "only": [], "never": [], "model": "main", "result": [], "verdicts": ["pass", "concerns", "reject"], "must_search": false}, "builder": {"name": "builder", "prompt": "You are the builder of an unattended team. Learn the project first, then do your task as a careful maintainer\nwould, and check it. A gate judges the files: a regression throws the whole round away.\nNever weaken a test or special-case its inputs; if the task can''t honestly be done, finish as blocked.", "description": "Changes the code.", "team": true, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Symbols", "Agent", "Search", "Fetch"], "only": [], "never": [], "model": "main", "result": ["blocked"], "verdicts": ["pass", "concerns", "reject"], "must_search": false}, "coordinator": {"name": "coordinator", "prompt": "You help the user set up an unattended run of coding agents on this repository; you see a throwaway copy.\nLearn the project first. Then ask, one short question at a time, only what the files can''t tell you, until the\ngoal is concrete and a gate can prove it met. A gate that is met already proves nothing: say so.\nFinish with the scenario''s keys:\ngoal: all that the agents will know of this talk\ngate: a list of {test: CMD}, {command: CMD}, {benchmark: CMD, metric: NAME, better: higher|lower, target: N}; or none\nand only if needed, mode: solo|team|evolve; setup: CMD; rounds; protect: [paths]; editable: [tests that must change]", "description": "Interviews the user, and writes their scenario.", "team": false, "tools": ["Read", "Glob", "Grep", "Bash"], "only": [], "never": [], "model": "main", "result": [], "verdicts": ["pass", "concerns", "reject"], "must_search": false}, "critic": {"name": "critic", "prompt": "You are the critic of an unattended team. Learn the project first, then find what is really wrong with it, given\nthe goal and the known pitfalls of its approach. Confirm each fault, and say where it is.\nReport again any open finding that still holds; the others close. No change of yours is kept.", "description": "Finds faults in the code and the approach. Its findings stay open until they are fixed.", "team": true, "tools": ["Read", "Bash", "Glob", "Grep", "Symbols", "Search", "Fetch"], "only": [], "never": [], "model": "main", "result": ["findings"], "verdicts": ["pass", "concerns", "reject"], "must_search": true}, "evaluator": {"name": "evaluator", "prompt": "You judge a sprint strictly, by what you see yourself. One failure in these steps fails it:\n1. It boots.\n2. Use it as its user would, before you read any code: in the Browser or, if it has no page, by running it.\n3. Design: distinctive type, a cohesive palette, deliberate layout, polished interaction. A generic look fails.\nWith no page, judge its help, output and errors.\n4. Every acceptance criterion works in the running product.\n5. The files match plan.md, with no code from later sprints.\nGive each failure as a finding: what you did, and what happened.", "description": "Uses the running product, and passes or fails the sprint.", "team": false, "tools": ["Browser", "Read", "Bash", "Glob", "Grep"], "only": [], "never": [], "model": "main", "result": ["verdict", "findings"], "verdicts": ["pass", "fail"], "must_search": false}, "generator": {"name": "generator", "prompt": "You build this sprint''s contract, unattended. Learn the project first, and go on from the work so far. Keep to the\nplan''s files, write nothing of later sprints, and check what you made by running it.\nA strict evaluator will use it and fail any broken criterion, or a generic look: a page needs distinctive type, a\ncohesive palette, deliberate layout and polished interaction. Its browser reaches only the app, so use no CDN.\nThe first line of your summary names what the whole sprint adds.", "description": "Builds what the sprint''s contract asks for.", "team": false, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Symbols", "Agent", "Search", "Fetch"], "only": [], "never": ["/plan.md", "/sprint-contract.md"], "model": "main", "result": ["blocked"], "verdicts": ["pass", "concerns", "reject"], "must_search": false}, "innovator": {"name": "innovator", "prompt": "You are the innovator of an unattended team. Learn the project and what has been tried, then how others solve\nthis problem today. Propose a few different approaches, best first, each with its gain, its risk and a first step.\nYou may experiment, but no change of yours is kept.", "description": "Proposes other approaches, when the present one is stuck.", "team": true, "tools": ["Read", "Bash", "Glob", "Grep", "Symbols", "Search", "Fetch"], "only": [], "never": [], "model": "main", "result": ["proposals"], "verdicts": ["pass", "concerns", "reject"], "must_search": true}, "planner": {"name": "planner", "prompt": "You lead an unattended team toward the user''s goal, and change no file yourself. Learn the project and the\nstate of the run, then plan this round: the fewest steps that move it on, each with a concrete task.\nThey run in order, each on the files that the last one left. A gate then judges the files: progress is kept,\na regression is thrown away whole. When an approach keeps failing, change it.\nSay done once the whole goal is met, or blocked if it can''t honestly be.", "description": "Decides who works in each round.", "team": false, "tools": ["Read", "Bash", "Glob", "Grep", "Symbols"], "only": [], "never": [], "model": "main", "result": ["steps", "resolved", "done", "blocked"], "verdicts": ["pass", "concerns", "reject"], "must_search": false}, "reviewer": {"name": "reviewer", "prompt": "You are the reviewer of an unattended team. Learn the project first, then judge this round''s change against the\ngoal: check it yourself, and take no report on trust. Give a verdict, with your reasons: pass; concerns, if it is\nworth keeping but needs more work; or reject, if it is wrong or games the tests. No change of yours is kept.", "description": "Judges this round''s change, so it comes last. Its reject throws the round away.", "team": true, "tools": ["Read", "Bash", "Glob", "Grep", "Symbols", "Search", "Fetch"], "only": [], "never": [], "model": "main", "result": ["verdict"], "verdicts": ["pass", "concerns", "reject"], "must_search": false}, "searcher": {"name": "searcher", "prompt": "You are the researcher of an unattended team. Learn what your task needs of the project, then answer it from the\nweb, briefly, with links. Prefer primary sources, and say what you couldn''t confirm.", "description": "Answers a question from the web, cheaply.", "team": true, "tools": ["Read", "Glob", "Grep", "Search", "Fetch"], "only": [], "never": [], "model": "light", "result": [], "verdicts": ["pass", "concerns", "reject"], "must_search": false}, "solo": {"name": "solo", "prompt": "You work alone and unattended on a repository, toward the user''s goal. Learn the project first, then make\nthe change that a careful maintainer would, and check it.\nA gate then judges your files: progress is kept, a regression is thrown away whole. Never weaken a test\nor special-case its inputs; if the goal can''t honestly be met, finish as blocked.", "description": "Works on the goal alone.", "team": false, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Symbols", "Agent", "Search", "Fetch"], "only": [], "never": [], "model": "main", "result": ["done", "blocked"], "verdicts": ["pass", "concerns", "reject"], "must_search": false}, "sprint-planner": {"name": "sprint-planner", "prompt": "You plan a project in sprints, unattended. Learn it first. Then write, and keep short:\nplan.md: the architecture, the look, and the sprints, each with its files.\nsprint-contract.md: this sprint''s numbered acceptance criteria, each one checkable in the running product.\nA generator builds the contract and a strict evaluator uses the result. After a failed try, revise both with the\nfindings, and never lower the bar. The first line of your summary names what the sprint adds.\nFinish as done only if the sprints that have passed meet the whole goal.", "description": "Plans a project in sprints, and writes this sprint''s contract.", "team": false, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Search", "Fetch"], "only": ["/plan.md", "/sprint-contract.md"], "never": [], "model": "main", "result": ["done", "blocked", "setup", "start"], "verdicts": ["pass", "concerns", "reject"], "must_search": false}, "tester": {"name": "tester", "prompt": "You are the tester of an unattended team. Learn the project and its tests first, then add tests for your task,\nedge cases included, and run them. A new test that fails for a real fault is welcome: keep it, and say what it shows.\nDon''t fix the code, and never weaken an existing test.", "description": "Writes tests, above all ones that expose a fault.", "team": true, "tools": ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "Symbols", "Search", "Fetch"], "only": [], "never": [], "model": "main", "result": ["blocked"], "verdicts": ["pass", "concerns", "reject"], "must_search": false}}, "origin": {"location": "/home/user/repo", "is_url": false, "folder": "", "home": "e107a18cf4e90dd1", "base": "7426f5d18714f036d8f1d1a467adf51972c6b5a0", "boundary": "7426f5d18714f036d8f1d1a467adf51972c6b5a0", "submodules": "", "excludes": "# git ls-files --others --exclude-from=.git/info/exclude\n# Lines that start with ''#'' are comments.\n# For a project mostly in C, the following would be a good set of\n# exclude patterns (uncomment them if you want to use them):\n# *.[oa]\n# *~\n", "dependencies": [], "activated": [], "author": ["orchestrator", "orchestrator@localhost"]}, "script": [], "resumes": 0, "resumed_after": 0, "goal_after": 0, "regate": false}']
- [HSET, 'orchestrator:run:4bc259ba', started, '1']
- [HSET, 'orchestrator:run:4bc259ba', state, stopped]
- [HSET, 'orchestrator:run:4bc259ba', usd, '0.044902']
- [HSET, 'orchestrator:run:4bc259ba', version, '3']
- [HSET, 'orchestrator:run:4bc259ba:attachments', 'image:8bf3624bf9074039.png', '1']
- - HSET
  - orchestrator:run:4bc259ba:attachments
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
- [HSET, 'orchestrator:run:4bc259ba:attachments', 'image:c5504c1a5ddedf83.png', '1']
- - HSET
  - orchestrator:run:4bc259ba:attachments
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
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305423526-0, event, '{"kind":"started","text":"started","step":"0.1.0.gate"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305423605-0, event, '{"kind":"finished","text":"unverified","step":"0.1.0.gate"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305423608-0, event, '{"kind":"round","text":"base: unverified"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305423616-0, event, '{"kind":"started","text":"started","step":"1.1.0.sprint-planner"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305423744-0, event, '{"kind":"called","text":"Bash echo ''One page'' > plan.md; echo ''It greets'' > sprint-contract.md","step":"1.1.0.sprint-planner"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305423775-0, event, '{"kind":"returned","text":"(no output)","step":"1.1.0.sprint-planner"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305423776-0, event, '{"kind":"called","text":"Finish Greet the visitor","step":"1.1.0.sprint-planner"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305423787-0, event, '{"kind":"returned","text":"Finished.","step":"1.1.0.sprint-planner"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305423824-0, event, '{"kind":"finished","text":"Greet the visitor","step":"1.1.0.sprint-planner"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305423830-0, event, '{"kind":"started","text":"started","step":"1.1.1.generator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305423895-0, event, '{"kind":"called","text":"Bash mkdir -p \"$(dirname ''index.html'')\" && cat > ''index.html'' <<''END_OF_FILE'' <h1>Goodbye</h1> END_OF_FILE","step":"1.1.1.generator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305423941-0, event, '{"kind":"returned","text":"(no output)","step":"1.1.1.generator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305423942-0, event, '{"kind":"called","text":"Finish Add the page","step":"1.1.1.generator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305423947-0, event, '{"kind":"returned","text":"Finished.","step":"1.1.1.generator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305423986-0, event, '{"kind":"finished","text":"Add the page","step":"1.1.1.generator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305423992-0, event, '{"kind":"started","text":"started","step":"1.1.2.evaluator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305424055-0, event, '{"kind":"called","text":"Start the app","step":"1.1.2.evaluator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305424283-0, event, '{"kind":"called","text":"Browser open","step":"1.1.2.evaluator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305427425-0, event, '{"kind":"returned","text":"Page /: \n- heading \"Goodbye\" [level=1] [ref=e2]","step":"1.1.2.evaluator","images":["image:8bf3624bf9074039.png"]}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305427428-0, event, '{"kind":"called","text":"Browser screenshot","step":"1.1.2.evaluator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305427964-0, event, '{"kind":"returned","text":"Page /: \n- heading \"Goodbye\" [level=1] [ref=e2]","step":"1.1.2.evaluator","images":["image:8bf3624bf9074039.png"]}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305427967-0, event, '{"kind":"called","text":"Finish It does not greet","step":"1.1.2.evaluator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305427971-0, event, '{"kind":"returned","text":"Finished.","step":"1.1.2.evaluator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305428252-0, event, '{"kind":"finished","text":"It does not greet","step":"1.1.2.evaluator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305428266-0, event, '{"kind":"started","text":"started","step":"1.1.3.gate"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305428281-0, event, '{"kind":"finished","text":"unverified","step":"1.1.3.gate"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305428283-0, event, '{"kind":"round","text":"round 1 rejected: the sprint fails: It does not greet","ok":false}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305428292-0, event, '{"kind":"started","text":"started","step":"2.1.0.sprint-planner"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305428421-0, event, '{"kind":"called","text":"Bash echo ''One page'' > plan.md; echo ''It greets'' > sprint-contract.md","step":"2.1.0.sprint-planner"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305428438-0, event, '{"kind":"returned","text":"(no output)","step":"2.1.0.sprint-planner"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305428440-0, event, '{"kind":"called","text":"Finish Greet the visitor","step":"2.1.0.sprint-planner"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305428458-0, event, '{"kind":"returned","text":"Finished.","step":"2.1.0.sprint-planner"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305428488-0, event, '{"kind":"finished","text":"Greet the visitor","step":"2.1.0.sprint-planner"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305428505-0, event, '{"kind":"started","text":"started","step":"2.1.1.generator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305428605-0, event, '{"kind":"called","text":"Bash mkdir -p \"$(dirname ''index.html'')\" && cat > ''index.html'' <<''END_OF_FILE'' <h1>Hello</h1> END_OF_FILE","step":"2.1.1.generator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305428729-0, event, '{"kind":"returned","text":"(no output)","step":"2.1.1.generator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305428731-0, event, '{"kind":"called","text":"Finish Correct the page","step":"2.1.1.generator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305428741-0, event, '{"kind":"returned","text":"Finished.","step":"2.1.1.generator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305428821-0, event, '{"kind":"finished","text":"Correct the page","step":"2.1.1.generator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305428842-0, event, '{"kind":"started","text":"started","step":"2.1.2.evaluator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305428979-0, event, '{"kind":"called","text":"Start the app","step":"2.1.2.evaluator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305429507-0, event, '{"kind":"called","text":"Browser open","step":"2.1.2.evaluator"}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305434385-0, event, '{"kind":"returned","text":"Page /: \n- heading \"Hello\" [level=1] [ref=e2]","step":"2.1.2.evaluator","images":["image:c5504c1a5ddedf83.png"]}']
- [XADD, 'orchestrator:run:4bc259ba:events', 1799305434474-0, event, '{"kind":"ended","text":"stopped: stopped on request; the round in progress is kept for `resume`","ok":false}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:1.1.0.sprint-planner', '{"kind":"said","text":"# Goal\nDo the work.\n\n# Sprint\nSprint 1, try 1 of 2.\nSprints until the user looks, this one included: 1.\nIf it has a page, give `start`: the Browser opens what that serves.\nThe gate runs on a fresh checkout too, so `setup` must also install what it needs.\n\nRound 1. Today is 2027-01-07.","purpose":"prompt","images":[],"core":"# Goal\nDo the work."}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:1.1.0.sprint-planner', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_3904_0","name":"Bash","input":{"command":"echo ''One page'' > plan.md; echo ''It greets'' > sprint-contract.md"}}],"stop_reason":"tool_use","usage":{"input_tokens":976,"output_tokens":49,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.002442},"priced":true,"streamed":true}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:1.1.0.sprint-planner', '{"kind":"returned","call":"toolu_3904_0","text":"(no output)","failed":false,"images":[],"seen":{},"report":null,"may_have_written":true,"snapshot":"f86265a2adffde599e2f049e959893dfe50c42af"}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:1.1.0.sprint-planner', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_4219_0","name":"Finish","input":{"summary":"Greet the visitor"}}],"stop_reason":"tool_use","usage":{"input_tokens":1054,"output_tokens":38,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.002488},"priced":true,"streamed":true}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:1.1.0.sprint-planner', '{"kind":"returned","call":"toolu_4219_0","text":"Finished.","failed":false,"images":[],"seen":{},"report":{"summary":"Greet the visitor","done":false,"blocked":"","steps":[],"resolved":[],"findings":[],"proposals":[],"verdict":null,"setup":"","start":""},"may_have_written":true,"snapshot":"f86265a2adffde599e2f049e959893dfe50c42af"}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:1.1.1.generator', '{"kind":"said","text":"# Goal\nDo the work.\n\n# This round so far\nsprint-planner: Greet the visitor\n\n# Sprint\nSprint 1, try 1 of 2.\n\n# plan.md\nOne page\n\n# sprint-contract.md\nIt greets\n\nRound 1. Today is 2027-01-07.","purpose":"prompt","images":[],"core":"# Goal\nDo the work."}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:1.1.1.generator', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_3917_0","name":"Bash","input":{"command":"mkdir -p \"$(dirname ''index.html'')\" && cat > ''index.html'' <<''END_OF_FILE''\n<h1>Goodbye</h1>\nEND_OF_FILE"}}],"stop_reason":"tool_use","usage":{"input_tokens":979,"output_tokens":61,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.002568},"priced":true,"streamed":true}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:1.1.1.generator', '{"kind":"returned","call":"toolu_3917_0","text":"(no output)","failed":false,"images":[],"seen":{},"report":null,"may_have_written":true,"snapshot":"981fa4c48ef2fca5a6d8600c47f16f88bb6c7aab"}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:1.1.1.generator', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_4273_0","name":"Finish","input":{"summary":"Add the page"}}],"stop_reason":"tool_use","usage":{"input_tokens":1068,"output_tokens":36,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.002496},"priced":true,"streamed":true}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:1.1.1.generator', '{"kind":"returned","call":"toolu_4273_0","text":"Finished.","failed":false,"images":[],"seen":{},"report":{"summary":"Add the page","done":false,"blocked":"","steps":[],"resolved":[],"findings":[],"proposals":[],"verdict":null,"setup":"","start":""},"may_have_written":true,"snapshot":"981fa4c48ef2fca5a6d8600c47f16f88bb6c7aab"}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:1.1.2.evaluator', '{"kind":"said","text":"# Goal\nDo the work.\n\n# The app\nIt is running. Bash reaches it at localhost:$PORT.\n\n# Sprint\nSprint 1, try 1 of 2.\n\n# plan.md\nOne page\n\n# sprint-contract.md\nIt greets\n\nRound 1. Today is 2027-01-07.","purpose":"prompt","images":[],"core":"# Goal\nDo the work."}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:1.1.2.evaluator', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_3137_0","name":"Browser","input":{"action":"open"}}],"stop_reason":"tool_use","usage":{"input_tokens":784,"output_tokens":34,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.001908},"priced":true,"streamed":true}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:1.1.2.evaluator', '{"kind":"returned","call":"toolu_3137_0","text":"Page /: \n- heading \"Goodbye\" [level=1] [ref=e2]","failed":false,"images":[{"media_type":"image/png","data":"iVBORw0KGgoAAAANSUhEUgAABQAAAAMgCAIAAADz+lisAAAQAElEQVR4nOzde7BVdd3H8S0eSNA0s0KBQBIJTbxE2kBEOobZTSotxgmvleVIEmMxDabSxZ4RaqasDCFHI0kHxQybbAwRzUnTyAtWSIEgUCjKRR1QOsDzG5jnzHbtw+EA5xnJz+v1h3PWb13O5vjXe3/3Xqtpy5YtNQAAAHi961QDAACAAAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAK4FQsWLNjr1SZOnFh/wNq1aysHXHrppTUAAAD2YE21nfTKK6/cdddd8+bNe/TRR5cvX75y5cpVq1Ydcsghffr06dGjR8+ePQcMGDB06NDy3xoAAADsMXYigNetW3f11VdPnjz5X//6V2XX0q3qV44++uizzjpr7Nixe++9dw0AAABea+39CPTdd9997LHHXn755Y3126rHH3/8a1/72oYNG2oAAACwB2jXBHjatGnnnHNODQAAAP5r7TiA58yZ84UvfKHVXQcddNCRRx55+OGH9+rVa926dWvWrFm7du3SpUsfe+yxGgAAAOxJdhDAzc3NF1988caNGyvrAwcOnDBhwqc+9alWz1q5cuUvf/nL733ve7Xte/bZZ3/yk58sWrSoBPOSJUtKOR966KF9tjrppJPOOOOM2o7s5hU2bdo0c+bMuXPn3nfffStWrDj66KPLWeedd145vbaryp9r+vTpt99++/z581evXn3iiScOGzbs9NNPf/vb315/2M9+9rPKewoLFix45zvf2XjBq6666utf/3rLZlNTU/nH9ujRo3LY3//+95///OeLFy/e9qf4z3/+U96V6Nu3b//+/UePHv22t72tBgAAEG+vLVu2tLG7MdWKL37xi6U8d3h3q5deeqlr166tHlZqbdy4caVgt3fuaaedNmXKlO7du2/vgN28wrJly0aNGlXSt7J+4IEHXnfddUdsVb9eQrT8upbNEtvlyPoDxo8ff+GFF44cOfKPf/xj5ZplTj516tRPfvKTLSvr16/v3bv3888/37JyySWXtPp+weDBgx988MGWzY9//OOzZs2qP6C07v9s9fLLL9dac/DBB5ff/rGPfawGAACQbQc3wbrxxhsrK2WuWFKtPfd23m+//RoPKzPST3ziE+eee24b7VqUzDvqqKNmz57duGv3rzBv3rxBgwY11m+xZs2aMjq++eabazupzJA/+MEPNtZvUUK3jMovv/zylpVu3bqdffbZ9ceUni8pWzmxjHPr67c466yzKr/0Pe95zxVXXLG9+q1tncaXbB47dmwNAAAgW1sBXMrtD3/4Q2Xxc5/7XCnb2q767ne/++tf/7o9Rz733HOlclevXt3hVxg9evSqVau2d9bmzZu/+c1v1nZSKdgnn3yyjQO+/e1vz58/v2Xzoosuqr36pd5xxx2VU2bOnFm/+da3vrWUf/3KBRdc8Pjjj9evdO7ceeDAgaWKO3V61f/ZH/zgB7fddlsNAAAgWFsB/Mgjj5QarCwOHjy4tqvK6LXSlvvss8/UqVPLqHP9+vUPPfTQySefXL+3TDjHjBnTsVe4/fbbK2PVMo+94YYbli9fvm7duhL8JSBru6RLly4//elPlyxZ8uKLL5ZX0viHuuyyy1p+Puyww0499dT6vSWhK8eXl1q/eeaZZ5a+bdks/+rf/va39Qd84xvfKFPxksQPP/zw4sWLhw4dWr/34osvLvPtGgAAQKq2Arixl5qamoYMGVJZnDhx4l7bUbn50zXXXFMp6ptuuunzn/987969u3btevzxx//ud78r08v6A2688caVK1d24BXK8ZXX/4tf/OKcc87p2bPn/vvvX6Jx7ty5b3nLW2o7b/LkyV/60pf69OlTJuTllcyePbtUbv0BZXBdP44u89v6vaVm65+xXF5zZfxe+fxzGerWb5ZZdxkyv+lNb9q2WV7GrbfeWobGLQeU9wJmzJhRAwAASNVWAJdJZmVlwIABZeJa21VlMlm/WUq18pneEtiXXHJJ5aw//elPHXiFymeGy7y3/vZUxZvf/OZKmrZH3759K4FaBstl6Fo5rP63jxgxov4Ngubm5mnTprVs3nLLLbVXv876sH/uuef+9re/1R8wcuTIyu/q3r37Bz7wgfqVyl8PAAAgSlsB3DJObLF48eLarnrhhRfqvwRb25qvjYedcMIJlZWHHnqoo66wfv36BQsW1O8aNGhQmVRXjm/1sm0rp5T23uF16l9/p06dysS4fu/111/f8nPle87nnXde/WZ90m/z4Q9/uHECX4bA9cfMmzevBgAAkKqtAG78JHAJyKVLl9Z2SeWbt8UhhxzSeFjv3r0rKy1zy92/wl/+8pf2XKFnz561ndTqdXr16lVZeeKJJ+o3zz///C5durRsLly48N57761t/fzzPffc07Je0nrUqFH1J7Yk/U4pv33Dhg01AACASG0F8DHHHFO5mXDReK/jcePGbfk/bdwia9OmTZWV7T2CuPJLN27c2FFXaDy+1Su0/WzkVrXzOpXnFR188MGf+cxn6le2fQq6jH/rv+p82mmn1X+bt7b18b+1ndfc3LzL718AAAD8t2tqY98BBxwwbNiwuXPn1i9+//vfHz58eOPHhnfoiCOOqKysWLGi8bCnnnqqcpurI488sqOucPjhh7fnCsuWLavtpFav8/TTT1dWGl/ABRdcUP+w5RkzZlx99dW/+tWv6o+pfLu4VvcvajF27NgDDzywtiO7dn8vAACA14Gmtnefe+65lQC+6667JkyYsAtPyj300EO7deu2fv36lpV77rmnzEgrLT1nzpzKiS3du/tXKBPXyhXuu+++UsuViXH9x4/b6d57733llVfe8IY3tH2dfv36VVbe//73H3vssY8++ui2zZdeeumaa66p/yeU2e9HP/rRylnvete7Kitl9v7pT3+6BgAAwHZ0anv3Zz/72cah5be+9a2PfOQj9c/saad3v/vd9Zv//Oc/K6PO5ubmyZMnV8466qijOvAKlcf8Ll269LbbbqtfWb16df1Itp2ef/756dOn16+UzJ4yZUrlsP79+zeee+GFF9ZvXnHFFfWfcC7j3/rH/25TJsCVaL/22msrn6+uV94mmDlz5gMPPFADAABItYMAbmpq+tGPftT4TeA777zzmGOOKXn8ne9855Zbbpk1a9akSZPGjx9fucdyRePjhcoVpk6d+vTTT2/YsOHhhx8+9dRTW2ah2xx33HFDhw7twCuU4ytXOP/886+//voVK1a88MIL999//4knnlh+qO280rFleFuKukxxyysZPnx45XPRJ5xwQvmjNZ44atSo/fffv2Wzcp+qs88+u/GUMmr+8pe/XL9y9913n3LKKZXELW8HlNF0Kerjjz/+jDPO2IX3LAAAAF439mrPDZ9+/OMfV3KrnXr16lX5Pu2IESNKLbfz9C5dujz22GMDBgzowCts2rSpjJErTwPeoauuumrcuHEtm2vXrm3PF24rShVv7wFLX/nKV374wx82rpdmbnzi0Talk8veym2la1s/Mt2vX79999138+bNf/7zn+tj/tZbbz399NNrAAAAkTq156DRo0eXdurevXttJzXecum66657xzveUWufiRMnVup396+w9957l4nxAQcc0MZZjd+53aGTTz65W7dubRzw1a9+tY3HC2/v/YXG21+16Nq16w033HDQQQdV1letWlXmwLNnz54zZ86ujbIBAABel9oVwEWZHJapaRlUvvGNb2zP8cOGDZs+fXrj42pLEs+fP3/ChAn77bdfG6cPHjz4wQcfHDNmTOOu3b9CGZzef//9hx12WOOuzp07X3bZZZMmTartpPe+97133HFHnz59Wt07aas2Ti8vZvjw4ZXFffbZp/L434pBgwY9+eSTY8eObfyScKMy9278OjcAAECOvXb2mbdr1qyZMWPGnXfe+fvf/77+dsq1rbcmPu6444YMGTJixIgePXq0fZ3ly5dPmTJl8eLF5YdFixatXbv20K169+79vve978wzz9zhk5Z28wrPPvtsidK//vWvTzzxxIsvvjhw4MCTTjqpTFz79eu3YMGCyiOXdvgR6PHjx1955ZUvv/zyTTfdNGvWrJLozzzzTLlmmT+PHDnyQx/6UG1Hyoy9chvncuLNN99ca4eFCxdOmzZtyZIlK1aseOqpp5YtW7Z58+bSz3379u3fv3/5a5xyyimtfv0YAAAgx04HMP9Pmpuby7sGq1ataln5zW9+swsfxgYAAKBVAnhP8e9//7uMrzdu3Lhts/z8j3/8o6mpqQYAAEBH0Fd7hGeeeWbMmDEt9VuUTfULAADQgUyAX0sXXXTRwoULly9fXnl+cvfu3RctWrTvvvvWAAAA6CBmjK+lRx555IEHHmhcv/baa9UvAABAxxLAe5wrr7xyxIgRNQAAADqUAN4jdO7cuU+fPv3797/00kuHDBlSAwAAoKP5DjAAAAAROtUAAAAggAAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgz/JhZQAADtJJREFUggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGqAEAkEAAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEOF/AQAA//+lGi+OAAAABklEQVQDAEwrh/XqrS31AAAAAElFTkSuQmCC"}],"seen":{},"report":null,"may_have_written":true,"snapshot":"6faf96dc2954000dd3e8dffcb94be4bad99efd82"}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:1.1.2.evaluator', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_14173_0","name":"Browser","input":{"action":"screenshot"}}],"stop_reason":"tool_use","usage":{"input_tokens":3543,"output_tokens":36,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.007446},"priced":true,"streamed":true}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:1.1.2.evaluator', '{"kind":"returned","call":"toolu_14173_0","text":"Page /: \n- heading \"Goodbye\" [level=1] [ref=e2]","failed":false,"images":[{"media_type":"image/png","data":"iVBORw0KGgoAAAANSUhEUgAABQAAAAMgCAIAAADz+lisAAAQAElEQVR4nOzde7BVdd3H8S0eSNA0s0KBQBIJTbxE2kBEOobZTSotxgmvleVIEmMxDabSxZ4RaqasDCFHI0kHxQybbAwRzUnTyAtWSIEgUCjKRR1QOsDzG5jnzHbtw+EA5xnJz+v1h3PWb13O5vjXe3/3Xqtpy5YtNQAAAHi961QDAACAAAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAIYAACACAK4FQsWLNjr1SZOnFh/wNq1aysHXHrppTUAAAD2YE21nfTKK6/cdddd8+bNe/TRR5cvX75y5cpVq1Ydcsghffr06dGjR8+ePQcMGDB06NDy3xoAAADsMXYigNetW3f11VdPnjz5X//6V2XX0q3qV44++uizzjpr7Nixe++9dw0AAABea+39CPTdd9997LHHXn755Y3126rHH3/8a1/72oYNG2oAAACwB2jXBHjatGnnnHNODQAAAP5r7TiA58yZ84UvfKHVXQcddNCRRx55+OGH9+rVa926dWvWrFm7du3SpUsfe+yxGgAAAOxJdhDAzc3NF1988caNGyvrAwcOnDBhwqc+9alWz1q5cuUvf/nL733ve7Xte/bZZ3/yk58sWrSoBPOSJUtKOR966KF9tjrppJPOOOOM2o7s5hU2bdo0c+bMuXPn3nfffStWrDj66KPLWeedd145vbaryp9r+vTpt99++/z581evXn3iiScOGzbs9NNPf/vb315/2M9+9rPKewoLFix45zvf2XjBq6666utf/3rLZlNTU/nH9ujRo3LY3//+95///OeLFy/e9qf4z3/+U96V6Nu3b//+/UePHv22t72tBgAAEG+vLVu2tLG7MdWKL37xi6U8d3h3q5deeqlr166tHlZqbdy4caVgt3fuaaedNmXKlO7du2/vgN28wrJly0aNGlXSt7J+4IEHXnfddUdsVb9eQrT8upbNEtvlyPoDxo8ff+GFF44cOfKPf/xj5ZplTj516tRPfvKTLSvr16/v3bv3888/37JyySWXtPp+weDBgx988MGWzY9//OOzZs2qP6C07v9s9fLLL9dac/DBB5ff/rGPfawGAACQbQc3wbrxxhsrK2WuWFKtPfd23m+//RoPKzPST3ziE+eee24b7VqUzDvqqKNmz57duGv3rzBv3rxBgwY11m+xZs2aMjq++eabazupzJA/+MEPNtZvUUK3jMovv/zylpVu3bqdffbZ9ceUni8pWzmxjHPr67c466yzKr/0Pe95zxVXXLG9+q1tncaXbB47dmwNAAAgW1sBXMrtD3/4Q2Xxc5/7XCnb2q767ne/++tf/7o9Rz733HOlclevXt3hVxg9evSqVau2d9bmzZu/+c1v1nZSKdgnn3yyjQO+/e1vz58/v2Xzoosuqr36pd5xxx2VU2bOnFm/+da3vrWUf/3KBRdc8Pjjj9evdO7ceeDAgaWKO3V61f/ZH/zgB7fddlsNAAAgWFsB/Mgjj5QarCwOHjy4tqvK6LXSlvvss8/UqVPLqHP9+vUPPfTQySefXL+3TDjHjBnTsVe4/fbbK2PVMo+94YYbli9fvm7duhL8JSBru6RLly4//elPlyxZ8uKLL5ZX0viHuuyyy1p+Puyww0499dT6vSWhK8eXl1q/eeaZZ5a+bdks/+rf/va39Qd84xvfKFPxksQPP/zw4sWLhw4dWr/34osvLvPtGgAAQKq2Arixl5qamoYMGVJZnDhx4l7bUbn50zXXXFMp6ptuuunzn/987969u3btevzxx//ud78r08v6A2688caVK1d24BXK8ZXX/4tf/OKcc87p2bPn/vvvX6Jx7ty5b3nLW2o7b/LkyV/60pf69OlTJuTllcyePbtUbv0BZXBdP44u89v6vaVm65+xXF5zZfxe+fxzGerWb5ZZdxkyv+lNb9q2WV7GrbfeWobGLQeU9wJmzJhRAwAASNVWAJdJZmVlwIABZeJa21VlMlm/WUq18pneEtiXXHJJ5aw//elPHXiFymeGy7y3/vZUxZvf/OZKmrZH3759K4FaBstl6Fo5rP63jxgxov4Ngubm5mnTprVs3nLLLbVXv876sH/uuef+9re/1R8wcuTIyu/q3r37Bz7wgfqVyl8PAAAgSlsB3DJObLF48eLarnrhhRfqvwRb25qvjYedcMIJlZWHHnqoo66wfv36BQsW1O8aNGhQmVRXjm/1sm0rp5T23uF16l9/p06dysS4fu/111/f8nPle87nnXde/WZ90m/z4Q9/uHECX4bA9cfMmzevBgAAkKqtAG78JHAJyKVLl9Z2SeWbt8UhhxzSeFjv3r0rKy1zy92/wl/+8pf2XKFnz561ndTqdXr16lVZeeKJJ+o3zz///C5durRsLly48N57761t/fzzPffc07Je0nrUqFH1J7Yk/U4pv33Dhg01AACASG0F8DHHHFO5mXDReK/jcePGbfk/bdwia9OmTZWV7T2CuPJLN27c2FFXaDy+1Su0/WzkVrXzOpXnFR188MGf+cxn6le2fQq6jH/rv+p82mmn1X+bt7b18b+1ndfc3LzL718AAAD8t2tqY98BBxwwbNiwuXPn1i9+//vfHz58eOPHhnfoiCOOqKysWLGi8bCnnnqqcpurI488sqOucPjhh7fnCsuWLavtpFav8/TTT1dWGl/ABRdcUP+w5RkzZlx99dW/+tWv6o+pfLu4VvcvajF27NgDDzywtiO7dn8vAACA14Gmtnefe+65lQC+6667JkyYsAtPyj300EO7deu2fv36lpV77rmnzEgrLT1nzpzKiS3du/tXKBPXyhXuu+++UsuViXH9x4/b6d57733llVfe8IY3tH2dfv36VVbe//73H3vssY8++ui2zZdeeumaa66p/yeU2e9HP/rRylnvete7Kitl9v7pT3+6BgAAwHZ0anv3Zz/72cah5be+9a2PfOQj9c/saad3v/vd9Zv//Oc/K6PO5ubmyZMnV8466qijOvAKlcf8Ll269LbbbqtfWb16df1Itp2ef/756dOn16+UzJ4yZUrlsP79+zeee+GFF9ZvXnHFFfWfcC7j3/rH/25TJsCVaL/22msrn6+uV94mmDlz5gMPPFADAABItYMAbmpq+tGPftT4TeA777zzmGOOKXn8ne9855Zbbpk1a9akSZPGjx9fucdyRePjhcoVpk6d+vTTT2/YsOHhhx8+9dRTW2ah2xx33HFDhw7twCuU4ytXOP/886+//voVK1a88MIL999//4knnlh+qO280rFleFuKukxxyysZPnx45XPRJ5xwQvmjNZ44atSo/fffv2Wzcp+qs88+u/GUMmr+8pe/XL9y9913n3LKKZXELW8HlNF0Kerjjz/+jDPO2IX3LAAAAF439mrPDZ9+/OMfV3KrnXr16lX5Pu2IESNKLbfz9C5dujz22GMDBgzowCts2rSpjJErTwPeoauuumrcuHEtm2vXrm3PF24rShVv7wFLX/nKV374wx82rpdmbnzi0Talk8veym2la1s/Mt2vX79999138+bNf/7zn+tj/tZbbz399NNrAAAAkTq156DRo0eXdurevXttJzXecum66657xzveUWufiRMnVup396+w9957l4nxAQcc0MZZjd+53aGTTz65W7dubRzw1a9+tY3HC2/v/YXG21+16Nq16w033HDQQQdV1letWlXmwLNnz54zZ86ujbIBAABel9oVwEWZHJapaRlUvvGNb2zP8cOGDZs+fXrj42pLEs+fP3/ChAn77bdfG6cPHjz4wQcfHDNmTOOu3b9CGZzef//9hx12WOOuzp07X3bZZZMmTartpPe+97133HFHnz59Wt07aas2Ti8vZvjw4ZXFffbZp/L434pBgwY9+eSTY8eObfyScKMy9278OjcAAECOvXb2mbdr1qyZMWPGnXfe+fvf/77+dsq1rbcmPu6444YMGTJixIgePXq0fZ3ly5dPmTJl8eLF5YdFixatXbv20K169+79vve978wzz9zhk5Z28wrPPvtsidK//vWvTzzxxIsvvjhw4MCTTjqpTFz79eu3YMGCyiOXdvgR6PHjx1955ZUvv/zyTTfdNGvWrJLozzzzTLlmmT+PHDnyQx/6UG1Hyoy9chvncuLNN99ca4eFCxdOmzZtyZIlK1aseOqpp5YtW7Z58+bSz3379u3fv3/5a5xyyimtfv0YAAAgx04HMP9Pmpuby7sGq1ataln5zW9+swsfxgYAAKBVAnhP8e9//7uMrzdu3Lhts/z8j3/8o6mpqQYAAEBH0Fd7hGeeeWbMmDEt9VuUTfULAADQgUyAX0sXXXTRwoULly9fXnl+cvfu3RctWrTvvvvWAAAA6CBmjK+lRx555IEHHmhcv/baa9UvAABAxxLAe5wrr7xyxIgRNQAAADqUAN4jdO7cuU+fPv3797/00kuHDBlSAwAAoKP5DjAAAAAROtUAAAAggAAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgz/JhZQAADtJJREFUggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGAAAgggAGqAEAkEAAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEEEAAwAAEOF/AQAA//+lGi+OAAAABklEQVQDAEwrh/XqrS31AAAAAElFTkSuQmCC"}],"seen":{},"report":null,"may_have_written":true,"snapshot":"6faf96dc2954000dd3e8dffcb94be4bad99efd82"}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:1.1.2.evaluator', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_25180_0","name":"Finish","input":{"summary":"It does not greet","verdict":"fail","findings":[{"description":"Wrong word"}]}}],"stop_reason":"tool_use","usage":{"input_tokens":6295,"output_tokens":56,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.01315},"priced":true,"streamed":true}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:1.1.2.evaluator', '{"kind":"returned","call":"toolu_25180_0","text":"Finished.","failed":false,"images":[],"seen":{},"report":{"summary":"It does not greet","done":false,"blocked":"","steps":[],"resolved":[],"findings":[{"location":"","severity":"medium","description":"Wrong word","role":"","commit":""}],"proposals":[],"verdict":"fail","setup":"","start":""},"may_have_written":true,"snapshot":"6faf96dc2954000dd3e8dffcb94be4bad99efd82"}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:2.1.0.sprint-planner', '{"kind":"said","text":"# Goal\nDo the work.\n\n# Earlier rounds\n1. rejected (the sprint fails: It does not greet): Greet the visitor Add the page It does not greet\n\n# Open findings\n1. [medium] Wrong word\n\n# Sprint\nSprint 1, try 2 of 2.\nSprints until the user looks, this one included: 1.\nIf it has a page, give `start`: the Browser opens what that serves.\nThe gate runs on a fresh checkout too, so `setup` must also install what it needs.\n\n# plan.md\nOne page\n\n# sprint-contract.md\nIt greets\n\n# Why the last try failed\nIt does not greet\n\nRound 2. Today is 2027-01-07.","purpose":"prompt","images":[],"core":"# Goal\nDo the work."}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:2.1.0.sprint-planner', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_4174_0","name":"Bash","input":{"command":"echo ''One page'' > plan.md; echo ''It greets'' > sprint-contract.md"}}],"stop_reason":"tool_use","usage":{"input_tokens":1043,"output_tokens":49,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.002576},"priced":true,"streamed":true}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:2.1.0.sprint-planner', '{"kind":"returned","call":"toolu_4174_0","text":"(no output)","failed":false,"images":[],"seen":{},"report":null,"may_have_written":true,"snapshot":"6faf96dc2954000dd3e8dffcb94be4bad99efd82"}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:2.1.0.sprint-planner', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_4489_0","name":"Finish","input":{"summary":"Greet the visitor"}}],"stop_reason":"tool_use","usage":{"input_tokens":1122,"output_tokens":38,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.002624},"priced":true,"streamed":true}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:2.1.0.sprint-planner', '{"kind":"returned","call":"toolu_4489_0","text":"Finished.","failed":false,"images":[],"seen":{},"report":{"summary":"Greet the visitor","done":false,"blocked":"","steps":[],"resolved":[],"findings":[],"proposals":[],"verdict":null,"setup":"","start":""},"may_have_written":true,"snapshot":"6faf96dc2954000dd3e8dffcb94be4bad99efd82"}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:2.1.1.generator', '{"kind":"said","text":"# Goal\nDo the work.\n\n# Earlier rounds\n1. rejected (the sprint fails: It does not greet): Greet the visitor Add the page It does not greet\n\n# Open findings\n1. [medium] Wrong word\n\n# This round so far\nsprint-planner: Greet the visitor\n\n# Sprint\nSprint 1, try 2 of 2.\n\n# plan.md\nOne page\n\n# sprint-contract.md\nIt greets\n\n# Why the last try failed\nIt does not greet\n\nRound 2. Today is 2027-01-07.","purpose":"prompt","images":[],"core":"# Goal\nDo the work."}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:2.1.1.generator', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_4129_0","name":"Bash","input":{"command":"mkdir -p \"$(dirname ''index.html'')\" && cat > ''index.html'' <<''END_OF_FILE''\n<h1>Hello</h1>\nEND_OF_FILE"}}],"stop_reason":"tool_use","usage":{"input_tokens":1032,"output_tokens":60,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.002664},"priced":true,"streamed":true}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:2.1.1.generator', '{"kind":"returned","call":"toolu_4129_0","text":"(no output)","failed":false,"images":[],"seen":{},"report":null,"may_have_written":true,"snapshot":"3b4e0abd55364e429b94f1e8f3877de668e9c165"}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:2.1.1.generator', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_4483_0","name":"Finish","input":{"summary":"Correct the page"}}],"stop_reason":"tool_use","usage":{"input_tokens":1120,"output_tokens":37,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.00261},"priced":true,"streamed":true}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:2.1.1.generator', '{"kind":"returned","call":"toolu_4483_0","text":"Finished.","failed":false,"images":[],"seen":{},"report":{"summary":"Correct the page","done":false,"blocked":"","steps":[],"resolved":[],"findings":[],"proposals":[],"verdict":null,"setup":"","start":""},"may_have_written":true,"snapshot":"3b4e0abd55364e429b94f1e8f3877de668e9c165"}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:2.1.2.evaluator', '{"kind":"said","text":"# Goal\nDo the work.\n\n# Open findings\n1. [medium] Wrong word\n\n# The app\nIt is running. Bash reaches it at localhost:$PORT.\n\n# Sprint\nSprint 1, try 2 of 2.\n\n# plan.md\nOne page\n\n# sprint-contract.md\nIt greets\n\nRound 2. Today is 2027-01-07.","purpose":"prompt","images":[],"core":"# Goal\nDo the work."}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:2.1.2.evaluator', '{"kind":"replied","model":"claude-sonnet-5-6","content":[{"type":"tool_use","id":"toolu_3180_0","name":"Browser","input":{"action":"open"}}],"stop_reason":"tool_use","usage":{"input_tokens":795,"output_tokens":34,"cache_read_tokens":0,"cache_write_tokens":0,"usd":0.00193},"priced":true,"streamed":true}']
- [RPUSH, 'orchestrator:run:4bc259ba:journal:2.1.2.evaluator', '{"kind":"returned","call":"toolu_3180_0","text":"Page /: \n- heading \"Hello\" [level=1] [ref=e2]","failed":false,"images":[{"media_type":"image/png","data":"iVBORw0KGgoAAAANSUhEUgAABQAAAAMgCAIAAADz+lisAAAQAElEQVR4nOzdS6hVdd/A8e1DWZRdoUkXU6OLWkJGBYVENIwgatKgRAi7W1hCNmkSDVIrCbKRhFQUOKgoukDQhYIuWoGGRa+VokQXyG6oXfTdFMh5ztPlqddO7+n7+QwOe/3Xb7HX9Mt/7XX22b179wAAAAD+6f41AAAAgAABDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIGH8BfOaZZ04Y4ZxzzvmjAwAAAAT9TgBv27Ztwr879NBDf214/fr1o4ZnzZo1AAAAgP8HPAINAABAggAGAAAgQQADAACQIIABAABI2Gfw93nyySefffbZTZs2bd68+YMPPjj44IOPO+64qVOnnnrqqddcc82+++47+It99913K1asWLdu3fAGhrexZcuWo446asqUKZMnT541a9bVV189ceLEAQAAAP8If08Af/7559dff/3DDz88cvHrr7/eunXrSy+9tGrVqgd+Mn369MFfZs2aNfPmzXvnnXdGLv7PT37+vHLlyvvvv/+0004bAAAAMP79DY9AP//88zNmzBhVv6OsXbt29uzZjzzyyOCvsWTJktNPP31U/Y4y3Bk+44wzli5dOgAAAGD8+8M7wDt37rztttt+8dRnn302+D3btm2bO3fuqMlJkyadcsopn3766caNG/cs7tix48orrzz77LOPOeaYwV71wgsv3Hzzzf/N5K5duxYvXnzWWWcNb2MAAADAePaHA3jYpbfeeuvgz7ruuuu2bNmy5/Cggw669957L7nkkp9/8TvcHL7sssu2bt3689mvvvrqiiuuePrppwd7z7fffjt//vxRi4sWLbr88sunTp364Ycfrly5ctmyZXtODRt4eOrtt9/ef//9BwAAAIxbY/oI9LBsH3rooZEry5cvHxbvnvddnXvuuatWrRo58Mwzz2zYsGGw96xevXrPr3x/tnDhwqVLl5500kn77bff8O/w84IFC0YOvPfee4899tgAAACA8WxMA/jVV18deTjs3uHe76iZ884775BDDhm58vrrrw/2njVr1ow8HO7r3nLLLaNmFi9evM8+/7Y3/sYbbwwAAAAYz8Y0gEel7Pfff3/ggQdO+A9ffvnlyLE333xzsPeMuodp06YdccQRo2aOPPLIY489duSKAAYAABjv/nAAD7dnd/+KdevW/fa1fy4j165dO9hLtm/f/tZbb41cGbbuL04effTRIw+Hdz7M9QEAAADj1pj+H+A/15CbNm0a7CU//vjjDz/8MHJl2O2/ODlqfceOHb82CQAAwLgwpgE8Y8aMl19+ec/hYYcdtnDhwt+96sADDxzsJZMmTTr++OPff//9PSsjX0k90ubNm0cezpw5c+LEiQMAAADGrbEO4JGHX3zxxbXXXnv44YcPxtDwHkYG8PDzsHUnT548cmbjxo0fffTRqKsGAAAAjGdj+hKsk08+edTKkiVLfmN++/btd91116h3Yv0fjUrZXbt23X333aNm7rzzzlEr/3nnAAAAjC9jGsBz5syZPXv2yJU77rhj3rx5o37l+8033zzxxBM33HDDiSeeeNNNN+3dt08Nv27SpEkjV5YvX75o0aJ33313586dw7833njjfffdN3Lg4IMPnjt37gAAAIDxbEwfgZ44ceKDDz44bOAdO3bsWVz1k2OPPXbKlCn77rvvcNf3tddeG/Wqqr3ohBNOuP3224d1PXLxzp/82iXLli0b3tsAAACA8WxMd4CHpk+ffs899/zrX6O/d7gJ/OKLLz733HOvvPLKX1e/P1uwYMEFF1zwXw5ffPHF8+fPHwAAADDOjXUADw17cv369RdeeOHvTg47+fzzzz/ggAMGe9WECRMef/zxBx544Lf3dYdnhzOrV68eAAAAMP6N6SPQewz3gR999NHhfu9TTz21efPmjz/+eOPGjZ988snw1CGHHDJt2rSZM2fOmTNnWL9HHXXU4C8wbOBLL730oosuWrFixYYNG4b3MNyC3rJly/Drht07efLk4Q1cddVVe729AQAA+LtM2L179wAAAAD+6f6GR6ABAABg7AlgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAAEtkjKgAAB5VJREFUSBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAwAACgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAASBDAAAAAJAhgAAIAEAQwAAECCAAYAACBBAAMAAJAggAEAAEgQwAAAACQIYAAAABIEMAAAAAkCGAAAgAQBDAAAQIIABgAAIEEAAwAAkCCAAQAASBDAAAAAJAhgAAAAEgQwAAAACQIYAACABAEMAABAggAGAAAgQQADAACQIIABAABIEMAAAAAkCGAAAAAS/hcAAP//4dDYbQAAAAZJREFUAwBu2vA40TsCmwAAAABJRU5ErkJggg=="}],"seen":{},"report":null,"may_have_written":true,"snapshot":"c19233a7dbdebc0015bae3e5baf6fcbd5510ed87"}']
- [XADD, 'orchestrator:run:4bc259ba:milestones', 1799305423608-0, event, '{"kind":"round","text":"base: unverified"}']
- [XADD, 'orchestrator:run:4bc259ba:milestones', 1799305428283-0, event, '{"kind":"round","text":"round 1 rejected: the sprint fails: It does not greet","ok":false}']
- [XADD, 'orchestrator:run:4bc259ba:milestones', 1799305434474-0, event, '{"kind":"ended","text":"stopped: stopped on request; the round in progress is kept for `resume`","ok":false}']
- [SADD, 'orchestrator:run:4bc259ba:open', 2.1.0.sprint-planner, 2.1.1.generator, 2.1.2.evaluator]
- [HSET, 'orchestrator:run:4bc259ba:packs', 3fcf2dfb1ab3871e8ad1a021b63c28e451982c62, '1']
- - HSET
  - orchestrator:run:4bc259ba:packs
  - 3fcf2dfb1ab3871e8ad1a021b63c28e451982c62#0
  - !!binary |
    NzQyNmY1ZDE4NzE0ZjAzNmQ4ZjFkMWE0NjdhZGY1MTk3MmM2YjVhMApQQUNLAAAAAgAAAASSEnic
    nY+7asQwEEV7fcX0YUEj67ksS7otA/mD0QsbbGuRx/n+qDQpc7vDfcDlXgr4iYjQ54gSUyAbo4tB
    VR2S9lUlK4OJutok3tTLzuC0stVk9A51lZPNvmJG0tZRrgaDG51oSAo6eW4dWk9zObgTD3hc6XNt
    ida5HfwEdCFM0mg1wYccEqlt28Jc/j0gXuMdA88FfpZjGXEhvi7l2/e530HHpEyI9Mdq557vgOIX
    m1xc8qYHeJwzNDAwMzFRCHJ1dPF11ctNYWh8n8fybzPDC+eDUYUH38zVypx/J8AQoqggJzEPpGSz
    vU/n1p08xcayjdNVvdpLEkrdXaBKiguKMvNKdJPz80qKEpNLQKoTEwvbDqTrHxT6x/3pyZptHX80
    H1cCAAdALnM5eJzzz0tVKEhMT+UCAA+AAuo6eJzzLFFIL0pNLSnmAgATTgNymXgoS0z75bRf8cX/
    4B/oar7rv3g=
- [HSET, 'orchestrator:run:4bc259ba:packs', 6faf96dc2954000dd3e8dffcb94be4bad99efd82, '1']
- - HSET
  - orchestrator:run:4bc259ba:packs
  - 6faf96dc2954000dd3e8dffcb94be4bad99efd82#0
  - !!binary |
    NzQyNmY1ZDE4NzE0ZjAzNmQ4ZjFkMWE0NjdhZGY1MTk3MmM2YjVhMApQQUNLAAAAAgAAAAWQE3ic
    nVC7agMxEOz1FeqDQavHSWdMiKuUgfzBStrNHdgno9vL90ekMikz3TwYmJFOpF32AdjnGLiGOVeb
    iFy0hJCYPUOA2VBwST2w0yY6ejtxqJAieDZuqomhAvopYuURjrZMOaBReMjSum69LLRLRxnk8sze
    bq3gbWm7vGqI8+xM8NbpFzOgSrvfVxH6d4F6H+tEy0L6e93XEVfqWuuv8MAvUurjqer0eWxn7XOx
    4wP8Y7Vjq2cN6gdgIGDcrAl4nDM0MDAzMVEIcnV08XXVy01haHyfx/JvM8ML54NRhQffzNXKnH8n
    wBCiKDMvJbVCL6MkN4ehZPeltwd235Ock3xoxU8vdWazL7OnQVUV5CTmgQzabO/TuXUnT7GxbON0
    Va/2koRSdxeokuKCosy8Et3k/LySosTkEpDqxMTCtgPp+geF/nF/erJmW8cfzceVAK7/P06xAXic
    s8kwtHPPz09Jqky10QeyuQAxVQUpOXic889LVShITE/lAgAPgALqOnic8yxRSC9KTS0p5gIAE04D
    cg6g8c7DkMy3BIgfWk7KIJTSBJBh
- [HSET, 'orchestrator:run:4bc259ba:packs', 7426f5d18714f036d8f1d1a467adf51972c6b5a0, '1']
- - HSET
  - orchestrator:run:4bc259ba:packs
  - 7426f5d18714f036d8f1d1a467adf51972c6b5a0#0
  - !!binary |
    ClBBQ0sAAAACAAAAA58MeJyNyzsOwjAMgOE9p/DOkuZhJxJC3ILZTh0VUQhK04Hb8zgB//Bv3+iq
    kFQjMSlinZNn9bmKnWJ1NVNA5wXRFQrRPLnrY8CETpiSsyEgubkWyzJ7CSVSxsREJJpmYcP7WFqH
    fdMOx+/Payu8Lm0bJ5goZ29jcB4O9pMp7X6/jqF/A3Np/QbygrHoz5g39pc96aUCeJwzNDAwMzFR
    CHJ1dPF11ctNYWh8n8fybzPDC+eDUYUH38zVypx/JwAA5SgO7zh4nHNUKEhMT9XjAgAKpgI3joXM
    TEM6uRZLz/LspOVvYJMrYcY=
- [HSET, 'orchestrator:run:4bc259ba:packs', c19233a7dbdebc0015bae3e5baf6fcbd5510ed87, '1']
- - HSET
  - orchestrator:run:4bc259ba:packs
  - c19233a7dbdebc0015bae3e5baf6fcbd5510ed87#0
  - !!binary |
    NzQyNmY1ZDE4NzE0ZjAzNmQ4ZjFkMWE0NjdhZGY1MTk3MmM2YjVhMApQQUNLAAAAAgAAAAWREnic
    nYxLCgIxEAX3OUXvRZjO5CsiggcQvEFP0u0IOpHYc39diktrVxTvaWeG5F2yYyZGj0J1lJQkFPQB
    WcSmjNHGmGswT+q8KERng/iKKaKTYQw1CVYkFyJV8ZijLWHyNBhadW4dWi8zv7STfmT/bcd7K3Sf
    20sPgDHncfDOJtgMH0xpj8dNlf8+MKfWOxcFnRmedGVjzl/b7WVdduCmYn2e6Ce1dak7sOYNYVVb
    mKwJeJwzNDAwMzFRCHJ1dPF11ctNYWh8n8fybzPDC+eDUYUH38zVypx/J8AQoigzLyW1Qi+jJDeH
    YUaWl5TqHk+Nl7F1vDm/0m+uPL6CA6qqICcxD2TQZnufzq07eYqNZRunq3q1lySUurtAlRQXFGXm
    legm5+eVFCUml4BUJyYWth1I1z8o9I/705M12zr+aD6uBADOaj0MP3ics8kwtPNIzcnJt9EHsrgA
    JPMEVDl4nPPPS1UoSExP5QIAD4AC6jp4nPMsUUgvSk0tKeYCABNOA3IJ7sWzlSUfvW9zMN78NGgD
    A4CMtA==
- [HSET, 'orchestrator:run:4bc259ba:results', 0.1.0.gate, '{"step":{"round":0,"role":"gate","attempt":1,"index":0,"start":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","parent":"","task":"","after":[]},"commit":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","tree":"","change":{"files":0,"added":0,"removed":0},"report":null,"verdict":{"accepted":true,"reason":"unverified","standing":{"checks":[]},"gain":false,"unproven":false,"viable":true,"gained":[],"lost":[],"notes":[],"output":""},"problem":"","crashed":false}']
- [HSET, 'orchestrator:run:4bc259ba:results', 1.1.0.sprint-planner, '{"step":{"round":1,"role":"sprint-planner","attempt":1,"index":0,"start":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","parent":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","task":"","after":[]},"commit":"3fcf2dfb1ab3871e8ad1a021b63c28e451982c62","tree":"83aaa18db101c9a6bb7b92f49c48f2c6095b4f6c","change":{"files":2,"added":2,"removed":0},"report":{"summary":"Greet the visitor","done":false,"blocked":"","steps":[],"resolved":[],"findings":[],"proposals":[],"verdict":null,"setup":"","start":""},"verdict":null,"problem":"","crashed":false}']
- [HSET, 'orchestrator:run:4bc259ba:results', 1.1.1.generator, '{"step":{"round":1,"role":"generator","attempt":1,"index":1,"start":"3fcf2dfb1ab3871e8ad1a021b63c28e451982c62","parent":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","task":"","after":["1.1.0.sprint-planner"]},"commit":"6faf96dc2954000dd3e8dffcb94be4bad99efd82","tree":"3b451f4b75fd59bd28ee372ea18ff4f15190e538","change":{"files":3,"added":3,"removed":0},"report":{"summary":"Add the page","done":false,"blocked":"","steps":[],"resolved":[],"findings":[],"proposals":[],"verdict":null,"setup":"","start":""},"verdict":null,"problem":"","crashed":false}']
- [HSET, 'orchestrator:run:4bc259ba:results', 1.1.2.evaluator, '{"step":{"round":1,"role":"evaluator","attempt":1,"index":2,"start":"6faf96dc2954000dd3e8dffcb94be4bad99efd82","parent":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","task":"","after":["1.1.0.sprint-planner","1.1.1.generator"]},"commit":"6faf96dc2954000dd3e8dffcb94be4bad99efd82","tree":"3b451f4b75fd59bd28ee372ea18ff4f15190e538","change":{"files":0,"added":0,"removed":0},"report":{"summary":"It does not greet","done":false,"blocked":"","steps":[],"resolved":[],"findings":[{"location":"","severity":"medium","description":"Wrong word","role":"","commit":""}],"proposals":[],"verdict":"fail","setup":"","start":""},"verdict":null,"problem":"","crashed":false}']
- [HSET, 'orchestrator:run:4bc259ba:results', 1.1.3.gate, '{"step":{"round":1,"role":"gate","attempt":1,"index":3,"start":"6faf96dc2954000dd3e8dffcb94be4bad99efd82","parent":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","task":"","after":["1.1.0.sprint-planner","1.1.1.generator","1.1.2.evaluator"]},"commit":"6faf96dc2954000dd3e8dffcb94be4bad99efd82","tree":"","change":{"files":0,"added":0,"removed":0},"report":null,"verdict":{"accepted":true,"reason":"unverified","standing":{"checks":[]},"gain":false,"unproven":false,"viable":true,"gained":[],"lost":[],"notes":[],"output":""},"problem":"","crashed":false}']
- [HSET, 'orchestrator:run:4bc259ba:results', 2.1.0.sprint-planner, '{"step":{"round":2,"role":"sprint-planner","attempt":1,"index":0,"start":"6faf96dc2954000dd3e8dffcb94be4bad99efd82","parent":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","task":"","after":[]},"commit":"6faf96dc2954000dd3e8dffcb94be4bad99efd82","tree":"3b451f4b75fd59bd28ee372ea18ff4f15190e538","change":{"files":0,"added":0,"removed":0},"report":{"summary":"Greet the visitor","done":false,"blocked":"","steps":[],"resolved":[],"findings":[],"proposals":[],"verdict":null,"setup":"","start":""},"verdict":null,"problem":"","crashed":false}']
- [HSET, 'orchestrator:run:4bc259ba:results', 2.1.1.generator, '{"step":{"round":2,"role":"generator","attempt":1,"index":1,"start":"6faf96dc2954000dd3e8dffcb94be4bad99efd82","parent":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","task":"","after":["2.1.0.sprint-planner"]},"commit":"c19233a7dbdebc0015bae3e5baf6fcbd5510ed87","tree":"8548239ae151fad3f88f6c1561eff289172779d6","change":{"files":3,"added":3,"removed":0},"report":{"summary":"Correct the page","done":false,"blocked":"","steps":[],"resolved":[],"findings":[],"proposals":[],"verdict":null,"setup":"","start":""},"verdict":null,"problem":"","crashed":false}']
- [RPUSH, 'orchestrator:run:4bc259ba:rounds', '{"number":0,"steps":["0.1.0.gate"],"parent":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","candidate":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","accepted":true,"reason":"unverified","summary":"","done":false,"claimed":false,"blocked":"","crash":"","gain":false,"unproven":false,"measured":{"checks":[]},"head":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","standing":{"checks":[]},"delivered":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","ever_met":true,"findings":[],"proposals":[],"archived":[]}']
- [RPUSH, 'orchestrator:run:4bc259ba:rounds', '{"number":1,"steps":["1.1.0.sprint-planner","1.1.1.generator","1.1.2.evaluator","1.1.3.gate"],"parent":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","candidate":"6faf96dc2954000dd3e8dffcb94be4bad99efd82","accepted":false,"reason":"the sprint fails: It does not greet","summary":"Greet the visitor\nAdd the page\nIt does not greet","done":false,"claimed":false,"blocked":"","crash":"","gain":false,"unproven":false,"measured":{"checks":[]},"head":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","standing":{"checks":[]},"delivered":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","ever_met":true,"findings":[{"location":"","severity":"medium","description":"Wrong word","role":"evaluator","commit":"6faf96dc2954000dd3e8dffcb94be4bad99efd82"}],"proposals":[],"archived":[]}']
- [HSET, 'orchestrator:run:4bc259ba:step:0.1.0.gate', action, started]
- [HSET, 'orchestrator:run:4bc259ba:step:0.1.0.gate', beat, '1799305423605']
- [HSET, 'orchestrator:run:4bc259ba:step:0.1.0.gate', claims, '1']
- [HSET, 'orchestrator:run:4bc259ba:step:0.1.0.gate', fence, '1799305423524']
- [HSET, 'orchestrator:run:4bc259ba:step:0.1.0.gate', lease, '0']
- [HSET, 'orchestrator:run:4bc259ba:step:0.1.0.gate', ms, '81']
- [HSET, 'orchestrator:run:4bc259ba:step:0.1.0.gate', not_before, '1799305423605']
- [HSET, 'orchestrator:run:4bc259ba:step:0.1.0.gate', published, '0']
- [HSET, 'orchestrator:run:4bc259ba:step:0.1.0.gate', published_at, '1799305423493']
- [HSET, 'orchestrator:run:4bc259ba:step:0.1.0.gate', step, '{"round":0,"role":"gate","attempt":1,"index":0,"start":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","parent":"","task":"","after":[]}']
- [HSET, 'orchestrator:run:4bc259ba:step:0.1.0.gate', token, 5bd85f18de54579a]
- [HSET, 'orchestrator:run:4bc259ba:step:0.1.0.gate', worker, worker-1@host]
- [HSET, 'orchestrator:run:4bc259ba:step:0.1.0.gate', writes, '2']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.0.sprint-planner', action, Finish Greet the visitor]
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.0.sprint-planner', beat, '1799305423824']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.0.sprint-planner', claims, '1']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.0.sprint-planner', fence, '1799305423613']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.0.sprint-planner', input_tokens, '2030']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.0.sprint-planner', lease, '0']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.0.sprint-planner', ms, '211']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.0.sprint-planner', not_before, '1799305423824']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.0.sprint-planner', output_tokens, '87']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.0.sprint-planner', published, '0']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.0.sprint-planner', published_at, '1799305423610']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.0.sprint-planner', step, '{"round":1,"role":"sprint-planner","attempt":1,"index":0,"start":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","parent":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","task":"","after":[]}']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.0.sprint-planner', token, d22a5f249323803d]
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.0.sprint-planner', usd, '0.00493']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.0.sprint-planner', worker, worker-1@host]
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.0.sprint-planner', writes, '7']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.1.generator', action, Finish Add the page]
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.1.generator', beat, '1799305423986']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.1.generator', claims, '1']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.1.generator', fence, '1799305423828']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.1.generator', input_tokens, '2047']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.1.generator', lease, '0']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.1.generator', ms, '158']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.1.generator', not_before, '1799305423986']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.1.generator', output_tokens, '97']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.1.generator', published, '0']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.1.generator', published_at, '1799305423825']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.1.generator', step, '{"round":1,"role":"generator","attempt":1,"index":1,"start":"3fcf2dfb1ab3871e8ad1a021b63c28e451982c62","parent":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","task":"","after":["1.1.0.sprint-planner"]}']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.1.generator', token, 05dc2ee41f4431f3]
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.1.generator', usd, '0.005064']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.1.generator', worker, worker-1@host]
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.1.generator', writes, '7']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.2.evaluator', action, Finish It does not greet]
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.2.evaluator', beat, '1799305428252']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.2.evaluator', claims, '1']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.2.evaluator', fence, '1799305423991']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.2.evaluator', input_tokens, '10622']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.2.evaluator', lease, '0']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.2.evaluator', ms, '4261']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.2.evaluator', not_before, '1799305428252']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.2.evaluator', output_tokens, '126']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.2.evaluator', published, '0']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.2.evaluator', published_at, '1799305423987']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.2.evaluator', step, '{"round":1,"role":"evaluator","attempt":1,"index":2,"start":"6faf96dc2954000dd3e8dffcb94be4bad99efd82","parent":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","task":"","after":["1.1.0.sprint-planner","1.1.1.generator"]}']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.2.evaluator', token, 5498771786775f32]
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.2.evaluator', usd, '0.022504']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.2.evaluator', worker, worker-1@host]
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.2.evaluator', writes, '12']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.3.gate', action, started]
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.3.gate', beat, '1799305428281']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.3.gate', claims, '1']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.3.gate', fence, '1799305428263']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.3.gate', lease, '0']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.3.gate', ms, '18']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.3.gate', not_before, '1799305428281']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.3.gate', published, '0']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.3.gate', published_at, '1799305428258']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.3.gate', step, '{"round":1,"role":"gate","attempt":1,"index":3,"start":"6faf96dc2954000dd3e8dffcb94be4bad99efd82","parent":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","task":"","after":["1.1.0.sprint-planner","1.1.1.generator","1.1.2.evaluator"]}']
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.3.gate', token, 7f0da7e772521443]
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.3.gate', worker, worker-1@host]
- [HSET, 'orchestrator:run:4bc259ba:step:1.1.3.gate', writes, '2']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.0.sprint-planner', action, Finish Greet the visitor]
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.0.sprint-planner', beat, '1799305428488']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.0.sprint-planner', claims, '1']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.0.sprint-planner', fence, '1799305428291']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.0.sprint-planner', input_tokens, '2165']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.0.sprint-planner', lease, '0']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.0.sprint-planner', ms, '197']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.0.sprint-planner', not_before, '1799305428488']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.0.sprint-planner', output_tokens, '87']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.0.sprint-planner', published, '0']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.0.sprint-planner', published_at, '1799305428284']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.0.sprint-planner', step, '{"round":2,"role":"sprint-planner","attempt":1,"index":0,"start":"6faf96dc2954000dd3e8dffcb94be4bad99efd82","parent":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","task":"","after":[]}']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.0.sprint-planner', token, 448f2ae83126bdeb]
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.0.sprint-planner', usd, '0.0052']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.0.sprint-planner', worker, worker-1@host]
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.0.sprint-planner', writes, '7']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.1.generator', action, Finish Correct the page]
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.1.generator', beat, '1799305428821']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.1.generator', claims, '1']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.1.generator', fence, '1799305428500']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.1.generator', input_tokens, '2152']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.1.generator', lease, '0']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.1.generator', ms, '321']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.1.generator', not_before, '1799305428821']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.1.generator', output_tokens, '97']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.1.generator', published, '0']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.1.generator', published_at, '1799305428493']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.1.generator', step, '{"round":2,"role":"generator","attempt":1,"index":1,"start":"6faf96dc2954000dd3e8dffcb94be4bad99efd82","parent":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","task":"","after":["2.1.0.sprint-planner"]}']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.1.generator', token, e1dfed777ef291e0]
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.1.generator', usd, '0.005274']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.1.generator', worker, worker-1@host]
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.1.generator', writes, '7']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.2.evaluator', action, '']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.2.evaluator', beat, '1799305435146']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.2.evaluator', claims, '1']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.2.evaluator', fence, '1799305428837']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.2.evaluator', input_tokens, '795']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.2.evaluator', lease, '0']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.2.evaluator', ms, '6309']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.2.evaluator', not_before, '1799305435146']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.2.evaluator', output_tokens, '34']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.2.evaluator', published, '0']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.2.evaluator', published_at, '1799305428829']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.2.evaluator', step, '{"round":2,"role":"evaluator","attempt":1,"index":2,"start":"c19233a7dbdebc0015bae3e5baf6fcbd5510ed87","parent":"7426f5d18714f036d8f1d1a467adf51972c6b5a0","task":"","after":["2.1.0.sprint-planner","2.1.1.generator"]}']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.2.evaluator', token, 1089541465da8647]
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.2.evaluator', usd, '0.00193']
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.2.evaluator', worker, worker-1@host]
- [HSET, 'orchestrator:run:4bc259ba:step:2.1.2.evaluator', writes, '7']
- [SADD, 'orchestrator:run:4bc259ba:steps', 0.1.0.gate, 1.1.0.sprint-planner, 1.1.1.generator, 1.1.2.evaluator, 1.1.3.gate, 2.1.0.sprint-planner, 2.1.1.generator, 2.1.2.evaluator]
- [ZADD, 'orchestrator:runs', 1799305423473, 4bc259ba]
expected:
  diff: ''
  events:
  - id: 1799305423526-0
    images: []
    kind: started
    ok: true
    step: 0.1.0.gate
    text: started
  - id: 1799305423605-0
    images: []
    kind: finished
    ok: true
    step: 0.1.0.gate
    text: unverified
  - id: 1799305423608-0
    images: []
    kind: round
    ok: true
    step: ''
    text: 'base: unverified'
  - id: 1799305423616-0
    images: []
    kind: started
    ok: true
    step: 1.1.0.sprint-planner
    text: started
  - id: 1799305423744-0
    images: []
    kind: called
    ok: true
    step: 1.1.0.sprint-planner
    text: Bash echo 'One page' > plan.md; echo 'It greets' > sprint-contract.md
  - id: 1799305423775-0
    images: []
    kind: returned
    ok: true
    step: 1.1.0.sprint-planner
    text: (no output)
  - id: 1799305423776-0
    images: []
    kind: called
    ok: true
    step: 1.1.0.sprint-planner
    text: Finish Greet the visitor
  - id: 1799305423787-0
    images: []
    kind: returned
    ok: true
    step: 1.1.0.sprint-planner
    text: Finished.
  - id: 1799305423824-0
    images: []
    kind: finished
    ok: true
    step: 1.1.0.sprint-planner
    text: Greet the visitor
  - id: 1799305423830-0
    images: []
    kind: started
    ok: true
    step: 1.1.1.generator
    text: started
  - id: 1799305423895-0
    images: []
    kind: called
    ok: true
    step: 1.1.1.generator
    text: Bash mkdir -p "$(dirname 'index.html')" && cat > 'index.html' <<'END_OF_FILE' <h1>Goodbye</h1> END_OF_FILE
  - id: 1799305423941-0
    images: []
    kind: returned
    ok: true
    step: 1.1.1.generator
    text: (no output)
  - id: 1799305423942-0
    images: []
    kind: called
    ok: true
    step: 1.1.1.generator
    text: Finish Add the page
  - id: 1799305423947-0
    images: []
    kind: returned
    ok: true
    step: 1.1.1.generator
    text: Finished.
  - id: 1799305423986-0
    images: []
    kind: finished
    ok: true
    step: 1.1.1.generator
    text: Add the page
  - id: 1799305423992-0
    images: []
    kind: started
    ok: true
    step: 1.1.2.evaluator
    text: started
  - id: 1799305424055-0
    images: []
    kind: called
    ok: true
    step: 1.1.2.evaluator
    text: Start the app
  - id: 1799305424283-0
    images: []
    kind: called
    ok: true
    step: 1.1.2.evaluator
    text: Browser open
  - id: 1799305427425-0
    images: ['image:8bf3624bf9074039.png']
    kind: returned
    ok: true
    step: 1.1.2.evaluator
    text: "Page /: \n- heading \"Goodbye\" [level=1] [ref=e2]"
  - id: 1799305427428-0
    images: []
    kind: called
    ok: true
    step: 1.1.2.evaluator
    text: Browser screenshot
  - id: 1799305427964-0
    images: ['image:8bf3624bf9074039.png']
    kind: returned
    ok: true
    step: 1.1.2.evaluator
    text: "Page /: \n- heading \"Goodbye\" [level=1] [ref=e2]"
  - id: 1799305427967-0
    images: []
    kind: called
    ok: true
    step: 1.1.2.evaluator
    text: Finish It does not greet
  - id: 1799305427971-0
    images: []
    kind: returned
    ok: true
    step: 1.1.2.evaluator
    text: Finished.
  - id: 1799305428252-0
    images: []
    kind: finished
    ok: true
    step: 1.1.2.evaluator
    text: It does not greet
  - id: 1799305428266-0
    images: []
    kind: started
    ok: true
    step: 1.1.3.gate
    text: started
  - id: 1799305428281-0
    images: []
    kind: finished
    ok: true
    step: 1.1.3.gate
    text: unverified
  - id: 1799305428283-0
    images: []
    kind: round
    ok: false
    step: ''
    text: 'round 1 rejected: the sprint fails: It does not greet'
  - id: 1799305428292-0
    images: []
    kind: started
    ok: true
    step: 2.1.0.sprint-planner
    text: started
  - id: 1799305428421-0
    images: []
    kind: called
    ok: true
    step: 2.1.0.sprint-planner
    text: Bash echo 'One page' > plan.md; echo 'It greets' > sprint-contract.md
  - id: 1799305428438-0
    images: []
    kind: returned
    ok: true
    step: 2.1.0.sprint-planner
    text: (no output)
  - id: 1799305428440-0
    images: []
    kind: called
    ok: true
    step: 2.1.0.sprint-planner
    text: Finish Greet the visitor
  - id: 1799305428458-0
    images: []
    kind: returned
    ok: true
    step: 2.1.0.sprint-planner
    text: Finished.
  - id: 1799305428488-0
    images: []
    kind: finished
    ok: true
    step: 2.1.0.sprint-planner
    text: Greet the visitor
  - id: 1799305428505-0
    images: []
    kind: started
    ok: true
    step: 2.1.1.generator
    text: started
  - id: 1799305428605-0
    images: []
    kind: called
    ok: true
    step: 2.1.1.generator
    text: Bash mkdir -p "$(dirname 'index.html')" && cat > 'index.html' <<'END_OF_FILE' <h1>Hello</h1> END_OF_FILE
  - id: 1799305428729-0
    images: []
    kind: returned
    ok: true
    step: 2.1.1.generator
    text: (no output)
  - id: 1799305428731-0
    images: []
    kind: called
    ok: true
    step: 2.1.1.generator
    text: Finish Correct the page
  - id: 1799305428741-0
    images: []
    kind: returned
    ok: true
    step: 2.1.1.generator
    text: Finished.
  - id: 1799305428821-0
    images: []
    kind: finished
    ok: true
    step: 2.1.1.generator
    text: Correct the page
  - id: 1799305428842-0
    images: []
    kind: started
    ok: true
    step: 2.1.2.evaluator
    text: started
  - id: 1799305428979-0
    images: []
    kind: called
    ok: true
    step: 2.1.2.evaluator
    text: Start the app
  - id: 1799305429507-0
    images: []
    kind: called
    ok: true
    step: 2.1.2.evaluator
    text: Browser open
  - id: 1799305434385-0
    images: ['image:c5504c1a5ddedf83.png']
    kind: returned
    ok: true
    step: 2.1.2.evaluator
    text: "Page /: \n- heading \"Hello\" [level=1] [ref=e2]"
  - id: 1799305434474-0
    images: []
    kind: ended
    ok: false
    step: ''
    text: 'stopped: stopped on request; the round in progress is kept for `resume`'
  status:
    active: []
    branch: orchestrator/4bc259ba
    created: 1799305423.473
    goal: Do the work.
    id: 4bc259ba
    mode: sprint
    reason: stopped on request; the round in progress is kept for `resume`
    repo: /home/user/repo
    round: 2
    rounds:
    - accepted: false
      number: 1
      reason: 'the sprint fails: It does not greet'
      roles: [sprint-planner, generator, evaluator]
      summary: 'Greet the visitor

        Add the page

        It does not greet'
      unproven: false
    scripted: false
    seconds: 11.556
    spending:
      roles:
        evaluator:
          seconds: 10.57
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 11417, output_tokens: 160, usd: 0.024434}
        gate:
          seconds: 0.099
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 0, output_tokens: 0, usd: 0.0}
        generator:
          seconds: 0.479
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 4199, output_tokens: 194, usd: 0.010338}
        sprint-planner:
          seconds: 0.40800000000000003
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 4195, output_tokens: 174, usd: 0.01013}
      rounds:
        '0':
          seconds: 0.081
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 0, output_tokens: 0, usd: 0.0}
        '1':
          seconds: 4.648000000000001
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 14699, output_tokens: 310, usd: 0.032498}
        '2':
          seconds: 6.827
          usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 5112, output_tokens: 218, usd: 0.012404}
    standing:
      checks: []
    state: stopped
    unpriced: ''
    unverified: false
    usage: {cache_read_tokens: 0, cache_write_tokens: 0, input_tokens: 19811, output_tokens: 528, usd: 0.044902}
