"""A fight begun from a page draws its own seed. In tests it is always the same, so that no test depends on luck."""

from types import SimpleNamespace


def load_the_dice():
    from combat.services import preparing
    from combat.sparring import services as sparring

    preparing.secrets = sparring.secrets = SimpleNamespace(token_hex=lambda: "the same every time", choice=min_by_id)


def min_by_id(options):
    return min(options, key=lambda option: option.id)
