"""Prints how many coins it takes to give each amount from 1 to 99 cents once."""

from mint import COINS

fewest = [0]
for cents in range(1, 100):
    fewest.append(1 + min(fewest[cents - coin] for coin in COINS if coin <= cents))
print(f"coins: {sum(fewest)}")
