"""Compressing what we send, without giving a secret away by its size.

Someone who chooses a text that is compressed with a secret can learn from the length whether it
matches. So what stands between two SECRET marks is compressed apart from the rest.
"""

import struct
import zlib
from functools import lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware import gzip
from django.utils.cache import patch_vary_headers

SECRET = "<!--secret-->"
TEXT = ("text/", "application/json", "image/svg+xml")
WINDOW = 2**15
_MARK = SECRET.encode()
_BLANK = b"\xff"  # in no UTF-8 text, so nothing is ever copied from it


class GzipStream:
    """Each piece is compressed against the last, which is all that an idle stream remembers.

    A compressor kept for each would take 256 KB, and viewers of the same thing could not share it.
    """

    __slots__ = ("_checksum", "_history", "_length")

    HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"

    def __init__(self) -> None:
        self._history, self._checksum, self._length = b"", 0, 0

    def write(self, piece: bytes) -> bytes:
        header, packed = b"" if self._length else self.HEADER, _deflate(self._history, piece)
        is_minor = 10 * len(piece) < len(self._history) < WINDOW  # such as a heartbeat
        self._history = self._history + piece if is_minor else piece
        self._checksum, self._length = zlib.crc32(piece, self._checksum), self._length + len(piece)
        return header + packed

    def close(self) -> bytes:
        header = b"" if self._length else self.HEADER
        return header + b"\x03\0" + struct.pack("<II", self._checksum, self._length % 2**32)


def _spans(text: bytes) -> list[bytes]:
    """The secret ones have odd places."""
    first, *others = text.split(_MARK)
    return [first, *(_MARK + each for each in others)]


@lru_cache(32)
def _deflate(history: bytes, piece: bytes) -> bytes:
    """Two compressors go through it. Each is shown blanks for the other's spans."""
    earlier, spans = _spans(history), _spans(piece)
    packed = spans[:]
    for own in range(min(2, len(spans))):
        known = (s if n % 2 == own else _BLANK * len(s) for n, s in enumerate(earlier))
        compressor = zlib.compressobj(2, wbits=-15, zdict=b"".join(known))
        for place, span in enumerate(spans):
            if place % 2 == own:
                packed[place] = compressor.compress(span) + compressor.flush(zlib.Z_SYNC_FLUSH)
            elif place + 1 < len(spans):
                compressor.compress(_BLANK * len(span))
                compressor.flush(zlib.Z_SYNC_FLUSH)
    return b"".join(packed)


def accepts_gzip(request: HttpRequest) -> bool:
    return "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", "")


def compressed(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """For a page that marks its secrets, or that has none and is cached."""
    patch_vary_headers(response, ["Accept-Encoding"])
    if accepts_gzip(request):
        stream = GzipStream()
        response.content = stream.write(response.content) + stream.close()
        response["Content-Encoding"] = "gzip"
    return response


class GZipMiddleware(gzip.GZipMiddleware):
    """For all other text. Django pads it at random, against the same attack."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> Any:
        is_text = response.status_code != 206 and response.get("Content-Type", "").startswith(TEXT)
        return super().process_response(request, response) if is_text else response
