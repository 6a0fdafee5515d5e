# The same move in every round, on whichever files the round starts from.
- role: solo
  turns:
    - calls:
        - Bash:
            command: |
              python -B - <<'END'
              from mint import COINS
              with open("mint.py", "w") as file:
                  print(f"COINS = {(*COINS[:-1], COINS[-1] + 1)}", file=file)
              END
              cat mint.py
    - calls: [Finish: {summary: Make the largest coin a cent larger}]
