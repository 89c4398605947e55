"""From the bytes that people save to text and JSON."""

import json
from typing import Any


class Unreadable(ValueError):
    """The input cannot be read. The message gives the place and the cause."""


def read_json(data: bytes) -> Any:
    try:
        return json.loads(data)
    except ValueError as error:
        raise Unreadable(str(error)) from None
