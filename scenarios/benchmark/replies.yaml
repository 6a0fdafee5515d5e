- role: solo
  round: 1
  turns:
    - calls: [Read: {file_path: spelling.py}]
    - say: Errors may be likelier at the end of a word.
      calls: [Edit: {file_path: spelling.py, old_string: range(len(word) + 1), new_string: reversed(range(len(word) + 1))}]
    - calls: [Finish: {summary: Look at the end of the word first}]
- role: solo
  round: 2
  turns:
    - say: The order makes no difference. Swapped letters are never tried.
      calls:
        - Edit: {file_path: spelling.py, old_string: reversed(range(len(word) + 1)), new_string: range(len(word) + 1)}
        - Edit:
            file_path: spelling.py
            old_string: "        yield from"
            new_string: "        yield left + right[1::-1] + right[2:]\n        yield from"
    - calls: [Finish: {summary: Try swapping neighbours}]
- role: solo
  round: 3
  turns:
    - calls: [Read: {file_path: spelling.py}]
    - say: That leaves letters that were dropped or added.
      calls:
        - Edit:
            file_path: spelling.py
            old_string: "        yield from"
            new_string: |2-
                      yield left + right[1:]
                      yield from (left + letter + right for letter in ascii_lowercase)
                      yield from
    - calls: [Bash: {command: python bench.py}]
    - calls: [Finish: {summary: Try adding and dropping a letter, done: true}]

- role: verifier
  turns:
    - calls:
        - Bash:
            command: python bench.py
    - calls: [Finish: {summary: "The recall is above 90% on new typos.", verdict: pass}]
