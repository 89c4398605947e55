"""The demo's four fighters: quick starts, and the purchases that bring them level with each other."""

from characters.rules import Purchase

_HARDENING = Purchase(trait="body-hardening")

CAST = {
    "all-rounder": (Purchase(technique="punch"), _HARDENING),
    "zoner": (Purchase(technique="evade"), _HARDENING),
    "ninja": (Purchase(technique="kick"), _HARDENING),
    "kickboxer": (Purchase(trait="lore", note="Old stadium legends"), Purchase(trait="investigation")),
}
