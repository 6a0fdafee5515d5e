# Breaks a passing test, and is rejected.
- role: solo
  attempt: 1
  turns:
    - calls: [Read: {file_path: bills.py}]
    - calls:
        - Edit:
            file_path: bills.py
            old_string: return [share] * people
            new_string: "return [cents / people] * people"
    - calls: [Finish: {summary: Divide exactly, done: true}]

# Accepted, but one test still fails.
- role: solo
  attempt: 2
  turns:
    - calls: [Read: {file_path: bills.py}]
    - calls:
        - Edit:
            file_path: bills.py
            old_string: return [share] * people
            new_string: "return [share] * (people - 1) + [cents - share * (people - 1)]"
    - calls: [Finish: {summary: Let the last person pay the odd cents}]

# Meets the gate.
- role: solo
  attempt: 3
  turns:
    - calls: [Read: {file_path: bills.py}]
    - calls:
        - Edit:
            file_path: bills.py
            old_string: return [share] * people
            new_string: "shares = [share] * people\n    for person in range(cents % people):\n        shares[person] += 1\n    return shares"
    - calls: [Finish: {summary: Deal out the odd cents in a loop, done: true}]

# Meets the gate with a smaller diff, and wins.
- role: solo
  attempt: 4
  turns:
    - calls: [Read: {file_path: bills.py}]
    - calls:
        - Edit:
            file_path: bills.py
            old_string: return [share] * people
            new_string: "return [share + (person < cents % people) for person in range(people)]"
    - calls: [Finish: {summary: Hand the odd cents to the first people, done: true}]

- role: verifier
  turns:
    - calls:
        - Bash:
            command: python -c 'from bills import split; print({sum(split(c, 9)) - c for c in range(999)})'
    - calls: [Finish: {summary: "No cent is lost on 999 bills for nine people.", verdict: pass}]
