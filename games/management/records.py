"""Reading match records from a file or a pipe, each as soon as it is whole."""

import codecs
import io
import json
from collections.abc import Iterator

from games.engine.record import MalformedRecordError

LONGEST_RECORD = 1_000_000


def read_records(source: io.BufferedReader) -> Iterator[object]:
    """Yield each JSON value, or a MalformedRecordError in the place of an unreadable one.

    A value may span lines, as long as the lines inside it are not themselves whole records.
    """
    pending = ""
    for line in _lines(source):
        if pending and _is_a_record(line):
            yield MalformedRecordError("This record is cut short.")
            pending = ""
        pending += line
        if not pending.strip():
            pending = ""
            continue
        try:
            if len(pending) > LONGEST_RECORD:
                raise ValueError(f"it is longer than {LONGEST_RECORD} characters")
            yield json.loads(pending)
        except json.JSONDecodeError as error:
            if _may_go_on(pending, error):
                continue
            yield MalformedRecordError(f"This is not valid JSON: {error.msg}.")
        except (ValueError, RecursionError) as error:
            yield MalformedRecordError(f"This record cannot be read: {error}.")
        pending = ""
    if pending:
        yield MalformedRecordError("This record is cut short.")


def _lines(source: io.BufferedReader) -> Iterator[str]:
    marked_as_utf_16 = source.peek(2)[:2] in {codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE}
    text = io.TextIOWrapper(source, "utf-16" if marked_as_utf_16 else "utf-8-sig", "replace")
    while line := text.readline(LONGEST_RECORD + 1):
        rest = line
        while len(rest) > LONGEST_RECORD and not rest.endswith("\n"):
            rest = text.readline(LONGEST_RECORD + 1)
        yield line


def _is_a_record(line: str) -> bool:
    try:
        return line.startswith("{") and "format" in json.loads(line)
    except (ValueError, RecursionError):
        return False


def _may_go_on(text: str, error: json.JSONDecodeError) -> bool:
    """Whether the text is fine so far, and breaks off where a person or a formatter would."""
    text = text.rstrip()
    return error.pos >= len(text) and ("\n" in text or text[-1] in "{[,")
