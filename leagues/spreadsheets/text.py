"""From bytes to text, for every file that is read."""

from charset_normalizer import from_bytes

# Left to choose among all that it knows, the library garbles short French files.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decoded(data: bytes) -> str:
    """Empty if the bytes are not text."""
    return str(from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0).best() or "")
