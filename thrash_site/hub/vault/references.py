"""Following a page's links to other pages, and its embeds to pictures, which are stored on the way."""

import io
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from campaigns import pictures
from campaigns.errors import Refused
from campaigns.models import Campaign, Picture
from campaigns.pictures.reading import MOST_MEGABYTES, TOO_LARGE
from characters.rules.files.text import quoted
from thrash_site.hub.journal import passages
from thrash_site.hub.journal.embeds import embed_key
from thrash_site.hub.journal.pictures import MOST_ON_A_NOTE, named_apart
from thrash_site.hub.journal.wikilinks import link_to, name_key

from .files import Vault, is_note, is_picture
from .pages import Page
from .syntax import Reference, with_references


class PictureStore:
    """Each file is encoded once, unless a note has another picture of its name."""

    def __init__(self, vault: Vault, campaign: Campaign) -> None:
        self.vault, self.campaign = vault, campaign
        self.stored: dict[str, Picture] = {}
        self.refused: dict[str, str] = {}
        self.renamed: list[Picture] = []

    def picture(self, path: str, beside: list[Picture]) -> Picture | None:
        if path in self.refused:
            return None
        try:
            if path not in self.stored:
                self.stored[path] = pictures.add_picture(campaign=self.campaign, new=self._encoded(path))
            picture = self.stored[path]
            if picture not in beside and embed_key(picture.name) in {embed_key(each.name) for each in beside}:
                picture = pictures.add_picture(campaign=self.campaign, new=named_apart(self._encoded(path), beside))
                self.renamed.append(picture)
        except Refused as refusal:
            self.refused[path] = str(refusal)
            return None
        return picture

    def delete_unused(self) -> None:
        pictures.delete_unused(each.pk for each in (*self.stored.values(), *self.renamed))

    def _encoded(self, path: str) -> pictures.NewPicture:
        data = self.vault.read(path, MOST_MEGABYTES * 2**20, TOO_LARGE)
        return pictures.prepare(io.BytesIO(data), len(data), name=path)


class Resolved:
    """A page's `body` as the journal is to have it, and its `pictures` in order."""

    def __init__(self, page: Page, pages: Mapping[str, Page], store: PictureStore, had: Iterable[Picture]) -> None:
        self.page, self.pages, self.store, self.had = page, pages, store, list(had)
        self.pictures: dict[str, Picture] = {}  # by path
        self.listed = {self._picture(name) for name in page.pictures}
        self.gm_only = {self._picture(name) for name in page.gm_pictures}
        self.body = passages.tidied(with_references(page.text, self._rewritten))

    def _picture(self, name: str) -> Picture | None:
        path = self.store.vault.find(name, self.page.path)
        if not path or not is_picture(path):
            self.page.remark(f"The picture {quoted(name)} is not in the zip.")
            return None
        if path not in self.pictures:
            if len({*self.had, *self.pictures.values()}) >= MOST_ON_A_NOTE and self.store.stored.get(path) is None:
                self.page.remark(f"A note holds {MOST_ON_A_NOTE} pictures, so the rest are left out.")
            elif picture := self.store.picture(path, [*self.had, *self.pictures.values()]):
                self.pictures[path] = picture
            else:
                self.page.remark(f"The picture {quoted(name)} was left out.")
        return self.pictures.get(path)

    def _rewritten(self, reference: Reference) -> str:
        is_wikilink = reference.typed.endswith("]]")
        if self.page.is_as_exported and not (is_wikilink and reference.embeds and is_picture(reference.name)):
            return reference.typed
        if reference.is_elsewhere:
            if not reference.embeds:
                return reference.typed
            self.page.remark("Pictures on the web are not fetched. They have become links.")
            return reference.typed[1:] if reference.label else f"[Picture{reference.typed[2:]}"
        if is_picture(reference.name):
            picture = self._picture(reference.name)
            if not reference.embeds:
                return reference.label or reference.name
            return reference.written(picture.name if picture else reference.name, reference.label, embeds=True)
        return self._link(reference)

    def _link(self, reference: Reference) -> str:
        """One that leads to no file may still lead to a fighter, or to a note that is here already."""
        path = reference.name and self.store.vault.find(reference.name, self.page.path)
        if path and not is_note(path):
            self.page.remark(f"It points at {quoted(reference.name)}, which is neither a note nor a picture.")
            return reference.label or reference.name
        name = reference.name.rpartition(".")[0] if is_note(reference.name) else reference.name
        words = PurePosixPath(name).name
        if page := self.pages.get(path or ""):
            name = words if name_key(words) == name_key(page.title) else link_to(page.title)[2:-2]
        elif not reference.embeds and reference.typed.endswith("]]") and "#^" not in reference.target:
            return reference.typed
        if reference.embeds:
            self.page.remark(f"{quoted(reference.name)} cannot be embedded, so there is a link to it.")
        label = reference.label or (words if page and name != words else "")
        target = name + f"#{reference.heading}" * bool(reference.heading)
        return reference.written(target, label) if target else label
