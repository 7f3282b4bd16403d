import zlib
from functools import cache

from canonniers_site.data_folder import PACKAGE


@cache
def release() -> int:
    """A digest of our code, as a cache version: what one release pickled, the next cannot read."""
    roots = (PACKAGE.parent / name for name in ("canonniers_site", "games", "leagues"))
    files = sorted(path for root in roots for path in root.rglob("*.py"))
    return zlib.crc32(b"".join(path.read_bytes() for path in files))
