"""What an end-of-session award pays. One that is corrected, or paid again after a reopening, keeps its first terms."""

import re
from dataclasses import dataclass

from campaigns.rulebook import Rulebook

from . import prices
from .build import Build

# The notes that release 0.1.0 put after an award's reason, which are its only record of the number that the GM typed.
_LOST = re.compile(r" \((\d{1,9}) lost to the cap of (\d{1,9})\)\Z")
_TRAINING = re.compile(r" \((\d{1,9}) before training\)\Z")


@dataclass(frozen=True, slots=True)
class Terms:
    """How a fighter stood when an award was first paid."""

    awarded: int
    due: int  # what the modules made of `awarded`
    held: int
    cap: int | None


@dataclass(frozen=True, slots=True)
class PreviousPayment:
    """The payment that a new one replaces."""

    awarded: int = 0
    paid: int = 0
    balance: int = 0  # just before it is, or was, taken back


def due(awarded: int, reason: str, terms: Terms, build: Build, rulebook: Rulebook) -> tuple[int, str]:
    """The award and its reason before any cap. If modules would now pay another share, the first one is kept."""
    if not terms.awarded or prices.award(terms.awarded, "", build, rulebook)[0] == terms.due:
        return prices.award(awarded, reason, build, rulebook)
    share = -(-awarded * terms.due // terms.awarded)
    return share, reason if share == awarded else f"{reason} ({awarded} awarded)"


def capped(
    due: int, *, awarded: int, terms: Terms, previous: PreviousPayment, held: int, cap: int | None
) -> tuple[int, int | None]:
    """What is paid of `due`, and the cap that took the rest. `held` is today's Destiny without this award.

    A higher number never pays less than before, nor a lower one more. Today's `cap` stops only a gain.
    """
    paid, cut_by = due, cap
    if terms.cap is not None and paid > (room := max(0, terms.cap - terms.held)):
        paid, cut_by = room, terms.cap
    if awarded <= previous.awarded:
        paid = min(paid, previous.paid)
    if awarded >= previous.awarded:
        paid = max(paid, previous.paid)
    if cap is not None and paid > (room := max(0, cap - held, min(previous.paid, previous.balance - held))):
        paid, cut_by = room, cap
    return paid, cut_by


def read_row(reason: str, *, paid: int, held: int, cap: int | None) -> tuple[str, Terms]:
    """The GM's words and the terms of an award that has only its ledger row. `cap` is today's."""
    due = paid
    if lost := _LOST.search(reason):
        reason, due, cap = reason[: lost.start()], paid + int(lost[1]), int(lost[2])
    elif cap is not None and held + paid > cap:
        cap = None
    awarded = due
    if training := _TRAINING.search(reason):
        reason, awarded = reason[: training.start()], int(training[1])
    return reason, Terms(awarded, due, held, cap)
