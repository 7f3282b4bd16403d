from random import Random

from games.bots import next_action
from games.engine.actions import Action
from games.engine.record import Record


def advise(record: Record, level: str, seed: int) -> Action:
    """What this level would do next. It takes a record, which can be sent to another process."""
    return next_action(record.replay(), level, Random(seed))
