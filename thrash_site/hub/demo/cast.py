"""The demo's four fighters: quick starts, and the purchases that bring them level with each other."""

from characters.rules import Purchase

_HARDENING = Purchase(trait="body-hardening")

CAST = {
    "all-rounder": (Purchase(technique="evade"), Purchase(trait="lore", note="Every post road in the country")),
    "zoner": (Purchase(technique="kick"), _HARDENING),
    "ninja": (Purchase(technique="kick"), _HARDENING),
    "kickboxer": (Purchase(technique="kick"), Purchase(trait="lore", note="Old stadium legends")),
}
