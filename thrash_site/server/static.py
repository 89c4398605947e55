"""Static files, served from where they lie, so that there is no collectstatic step."""

import gzip
from functools import lru_cache

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from servestatic.middleware import AsyncServeStaticFileResponse, ServeStaticMiddleware

COMPRESSIBLE = (".css", ".js", ".svg", ".ttf")


@lru_cache(maxsize=128)
def _compress(content: bytes) -> bytes:
    return gzip.compress(content)


class StaticMiddleware(ServeStaticMiddleware):
    """ServeStatic sends only compressed copies that it finds on disk. This keeps them in memory instead."""

    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = await super().__call__(request)
        if not isinstance(response, AsyncServeStaticFileResponse) or not request.path.endswith(COMPRESSIBLE):
            return response
        response["Vary"] = "Accept-Encoding"
        wants_gzip = "gzip" in request.headers.get("Accept-Encoding", "")
        if request.method != "GET" or response.status_code != 200 or not wants_gzip:
            return response
        content = _compress(b"".join([chunk async for chunk in response]))
        headers = {**response.headers, "Content-Encoding": "gzip", "Content-Length": str(len(content))}
        return HttpResponse(content, headers=headers)
