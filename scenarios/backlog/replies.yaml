- role: solo
  task: miles
  round: 1
  turns:
    - calls:
        - Edit:
            file_path: lengths.py
            old_string: '    "km": 1000,'
            new_string: "    \"km\": 1000,\n    \"mi\": 1609.344,"
        - Write:
            file_path: tests/test_miles.py
            content: |
              from lengths import convert_length


              def test_miles():
                  assert convert_length(1, "mi", "m") == 1609.344
    - calls: [Finish: {summary: Add miles, done: true}]

- role: solo
  task: feet
  round: 1
  turns:
    - calls:
        - Edit:
            file_path: lengths.py
            old_string: '    "km": 1000,'
            new_string: "    \"km\": 1000,\n    \"ft\": 0.3048,"
        - Write:
            file_path: tests/test_feet.py
            content: |
              from lengths import convert_length


              def test_feet():
                  assert convert_length(1, "ft", "m") == 0.3048
    - calls: [Finish: {summary: Add feet, done: true}]

- role: solo
  task: readme
  turns:
    - calls: [Write: {file_path: README.md, content: "Converts between m, km, mi and ft.\n"}]
    - calls: [Finish: {summary: List the units in the README, done: true}]

# Whichever of the first two tasks is integrated later gets a further round, on files with conflict markers.
- role: solo
  turns:
    - calls: [Bash: {command: "grep -v '^[<|=>]' lengths.py > merged.py && mv merged.py lengths.py"}]
    - calls: [Finish: {summary: "Add a unit, beside the one that the other task has added", done: true}]

- role: verifier
  task: readme
  turns:
    - calls: [Bash: {command: cat README.md lengths.py}]
    - calls: [Finish: {summary: The README lists all four units., verdict: pass, behavior_change: false}]

- role: verifier
  turns:
    - calls:
        - Bash:
            command: python -c 'from lengths import *; print([convert_length(1, unit, "km") for unit in METERS_PER_UNIT])'
    - calls: [Finish: {summary: Every unit converts to kilometers., verdict: pass}]
