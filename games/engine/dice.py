from random import Random

Throw = dict[int, int]
"""The pips that each player still in the running threw, by player."""


def throw_for_deal(players: int, rng: Random) -> list[Throw]:
    """Everyone throws a die; those level at the top throw again until one is left."""
    throws = []
    running = list(range(players))
    while len(running) > 1:
        throw = {player: rng.randint(1, 6) for player in running}
        throws.append(throw)
        top = max(throw.values())
        running = [player for player, pips in throw.items() if pips == top]
    return throws


def winner_of(throws: list[Throw]) -> int:
    last = throws[-1]
    return max(last, key=last.__getitem__)
