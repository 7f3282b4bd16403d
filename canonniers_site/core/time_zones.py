from functools import cache
from zoneinfo import available_timezones

REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")


@cache
def known_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def zone_choices() -> list[tuple[str, str]]:
    names = sorted(name for name in known_zones() if name.startswith(REGIONS))
    return [(name, name.replace("_", " ")) for name in [*names, "UTC"]]
