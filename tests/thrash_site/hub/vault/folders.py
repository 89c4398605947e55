"""Vaults to import, and what comes of them."""

import io
import re
from zipfile import ZIP_DEFLATED, ZipFile

from tests.campaigns.pictures.album import image_bytes
from thrash_site.hub.vault.exporting import export_vault
from thrash_site.hub.vault.importing import Choices, import_vault

TETSU = """---
aliases:
  - The Noodle Man
tags: [npc]
publish: true
status: alive
boss: [[Black Lotus]]
---
Sells noodles at [the docks](../Places/The%20docks.md#North%20pier). %%He is the spy.%% Likes ==tea==. ^a1b2

![His stall|300](../art/Old%20stall.png)

> [!quote]- What he says
> Eat first.

> [!secret] Plan
> He has ![[ledger.png]].

`%%not a comment%%` and [[Café Ōkami#^b3|the café]].
"""
PREP = {
    "Prep/NPCs/Old Tetsu.md": TETSU,
    "Prep/Places/The docks.md": "![[Old stall.png]] ![[gone.png]] ![[Old Tetsu]] [[rules.pdf]]\n```dataview\nLIST\n```",
    "Prep/Places/Cafe\u0301 O\u0304kami.md": "",
    "Prep/art/Old stall.png": image_bytes("red"),
    "Prep/art/ledger.png": image_bytes("blue"),
    "Prep/art/spare.png": image_bytes("green"),
    "Prep/rules.pdf": b"%PDF",
    "Prep/.obsidian/app.json": "{}",
    "Prep/.trash/Old idea.md": "Binned",
    "__MACOSX/Prep/NPCs/._Old Tetsu.md": b"\0\5\x16\7",
}


def zipped(files, method=ZIP_DEFLATED):
    file = io.BytesIO()
    with ZipFile(file, "w", method) as zip:
        for path, data in files.items():
            zip.writestr(path, data)
    return file.getvalue()


def bring_in(gm, files, **choices):
    """By path, what became of each file."""
    data = files if isinstance(files, bytes) else zipped(files)
    return {line.path: line for line in import_vault(gm=gm, file=io.BytesIO(data), choices=Choices(**choices))}


def outcomes(lines):
    return {path: line.outcome for path, line in lines.items()}


def exported(member):
    file = io.BytesIO()
    export_vault(member, file)
    with ZipFile(file) as zip:
        return {name: zip.read(name) for name in zip.namelist()}


def without_ids(files):
    return {name: re.sub(rb"exported: \S+", b"", data) for name, data in files.items()}
