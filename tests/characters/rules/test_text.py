"""The one reader of JSON, which fighter files, fight scripts and rules packs share."""

import pytest

from characters.rules.files import Unreadable, read_json


@pytest.mark.parametrize(
    "posted", ["```json\n%s\n```\n", "\n````\n%s\n````", "~~~ JSON\r\n%s\r\n~~~", "```%s```", "[CODE=json]%s[/CODE]"]
)
def test_json_is_read_inside_a_code_fence(posted):
    assert read_json(posted % '{"note": "```"}') == {"note": "```"}


def test_a_mistake_inside_a_fence_is_placed_by_the_lines_as_posted():
    with pytest.raises(Unreadable, match="Line 4, column 1"):
        read_json('\n```json\n{"a":\n}\n```')
