"""What a document may load. WeasyPrint's own fetcher would embed any local file or web address that it names."""

import mimetypes
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.contrib.staticfiles.finders import FileSystemFinder
from weasyprint.urls import URLFetcher, URLFetcherResponse

ORIGIN = "https://thrash.invalid"  # only ever parsed: relative addresses need something to resolve against


class AssetFetcher(URLFetcher):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(allowed_protocols={"data"})

    def fetch(self, url: str, headers: dict[str, str] | None = None) -> Any:
        if not url.startswith(f"{ORIGIN}{settings.STATIC_URL}"):
            return super().fetch(url, headers)
        name = unquote(urlsplit(url).path).removeprefix(settings.STATIC_URL)
        path = FileSystemFinder().find(name)  # refuses a path that climbs out of its directory
        if not path:
            raise FileNotFoundError(f"There is no static file {name}")
        content_type = mimetypes.guess_type(name)[0] or "application/octet-stream"
        return URLFetcherResponse(url, Path(path).read_bytes(), {"Content-Type": content_type})
