"""Static files are compressed, and kept by a browser for good, with no build step.

Their addresses begin with a digest of them all, so a changed file is a new address.
"""

import gzip
import hashlib
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import re_accepts_gzip
from django.utils.cache import patch_vary_headers
from whitenoise.middleware import WhiteNoiseMiddleware

LIBRARIES = ("django", "django-htmx")  # those that bring files of their own


def digest(folder: Path) -> str:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    contents = [(path.relative_to(folder).as_posix(), path.read_bytes()) for path in files]
    return hashlib.sha256(repr((contents, [version(each) for each in LIBRARIES])).encode()).hexdigest()[:10]


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    def immutable_file_test(self, path: str, url: str) -> bool:
        return not settings.DEBUG

    def serve(self, static_file: Any, request: HttpRequest) -> HttpResponseBase:
        response = super().serve(static_file, request)
        whole = request.method == "GET" and response.status_code == 200
        if whole and re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
            with response.file_to_stream as file:
                packed = _packed(file.read())
            response = HttpResponse(packed, headers=response.headers)
            response["Content-Encoding"], response["Content-Length"] = "gzip", len(packed)
            del response["ETag"]  # it stands for the other bytes
        patch_vary_headers(response, ["Accept-Encoding"])
        return response  # type: ignore[no-any-return]


@lru_cache(maxsize=256)
def _packed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)
