"""Reading a fighter in whichever form it comes: a file, one of our posts, or any other sheet."""

import re
from dataclasses import replace

from campaigns.rulebook import ATTRIBUTES, Rulebook

from . import paste
from .fighter_file import fighter_from_json
from .import_code import CodedPost, split_post
from .paste.assembly import build_of, with_report
from .paste.reader import find
from .post_edits import with_edits
from .posts import BBCODE, MARKDOWN, Post
from .reading import FighterFile
from .text import Unreadable, decode, read_json, unfenced

# A wiki table opens with "{|" and a wiki template with "{{"; BBCode and wiki links open with "[".
_OPENS_LIKE_JSON = re.compile(r'\s*(\{(?![|{%])|\[[\s\[]*(?:[{"\]]|\Z))')
_HAS_FORMAT_FIELD = re.compile(r'^[ \t{]*"format"\s*:', re.MULTILINE | re.IGNORECASE)


def read_fighter(data: bytes | str, base: Rulebook | None = None) -> FighterFile:
    """Read a fighter file or a pasted sheet. Names are looked up in `base`, a campaign's rulebook."""
    source = decode(data)
    if _OPENS_LIKE_JSON.match(unfenced(source)) or _HAS_FORMAT_FIELD.search(source):
        return fighter_from_json(read_json(source), base)
    return read_paste(source, base)


def read_paste(data: bytes | str, base: Rulebook | None = None) -> FighterFile:
    """Read a pasted sheet, which may be one of our posts with its import code."""
    source = decode(data)
    post = split_post(source)
    if post is None:
        return paste.read_paste(source, base)
    has_sheet = re.search(r"\w", post.visible)
    if post.file is None and not has_sheet:
        raise Unreadable("The import code is damaged. Copy all of the post again.")
    if post.file is None:
        file = paste.read_paste(post.visible, base)
        return replace(file, notices=("The import code is damaged, so only the sheet was read.", *file.notices))
    if post.is_untouched or not has_sheet:
        return fighter_from_json(read_json(post.file), base)
    return _edited(post, post.file, base)


def _edited(post: CodedPost, file: bytes, base: Rulebook | None) -> FighterFile:
    data = read_json(file)
    alone, whole = fighter_from_json(data), fighter_from_json(data, base)
    written = Post(alone.build, alone.rulebook, BBCODE if "[/b]" in post.visible else MARKDOWN)
    exported, now = find(written.sheet_text(), whole.rulebook), find(post.visible, whole.rulebook)
    if now.settled.keys().isdisjoint(ATTRIBUTES):
        notice = "There is no sheet beside the import code, so only the code was read."
        return replace(whole, notices=(notice, *whole.notices))
    before, after = build_of(exported)[0], build_of(now)[0]
    build, keys = with_edits(whole.build, before, after, written.keys_as_read())
    edited = fighter_from_json({name: data[name] for name in data if name not in vars(build)} | build.as_json(), base)
    if build != whole.build:
        notice = "The sheet was changed after it was exported. Where it differs from its import code, the sheet counts."
        edited = replace(edited, notices=(notice, *edited.notices))
    report = with_report(edited, now, keys)
    ours = {line.text for line in with_report(alone, exported, keys).not_understood}  # the code has what these say
    return replace(report, not_understood=tuple(line for line in report.not_understood if line.text not in ours))
