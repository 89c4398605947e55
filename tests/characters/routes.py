from characters.art.pictures import sign
from characters.figures import VERSION, Look
from characters.portraits import services as portraits
from characters.rules import Purchase
from characters.rules.orders import Order
from characters.services import advances
from tests.characters.factories import approved
from tests.route_table import ACTOR, GM, MEMBER, OWNER_OR_GM, PUBLIC, Route


def fighter(scene):
    sora = approved(scene.player)
    portraits.set_portrait(fighter=sora, webp=b"RIFF")
    advances.wish_for(fighter=sora, order=Order(purchase=Purchase(attribute="will")))
    return sora.pk


ARGUMENTS = {"fighter_id": fighter}
ROUTES = [
    Route("art:card", PUBLIC, version=VERSION, signed=lambda scene: sign(Look()), animation_id="suplex"),
    Route("art:effect", PUBLIC, version=VERSION, effect_id="projectile", element="fire", colour="ff8a2b"),
    *(
        Route(name, PUBLIC, version=VERSION, signed=lambda scene: sign(Look()), crop="face", pose="stance")
        for name in ("art:figure", "art:outline")
    ),
    *(Route(f"characters:{name}", MEMBER) for name in ("roster", "roster_stream")),
    *(Route(f"characters:{name}", ACTOR) for name in ("new", "describe", "import")),
    *(Route(f"characters:{name}", MEMBER) for name in ("sheet", "sheet_stream", "portrait", "claim")),
    Route("characters:pdf", MEMBER, paper="a4"),
    Route("characters:export", OWNER_OR_GM, kind="markdown"),
    Route("characters:build", OWNER_OR_GM, step="profile"),
    Route("characters:past_sheet", OWNER_OR_GM, session=0),
    Route("characters:drop_wish", OWNER_OR_GM, wish_id=1),
    *(Route(f"characters:{name}", OWNER_OR_GM) for name in ("submit", "rebuild", "drop_rebuild", "change_portrait")),
    *(Route(f"characters:{name}", OWNER_OR_GM) for name in ("ledger", "timeline", "advances", "buy_advance", "order")),
    *(Route(f"characters:{name}", OWNER_OR_GM) for name in ("look", "look_stream")),
    *(Route(f"characters:{name}", OWNER_OR_GM) for name in ("manage", "hand_over", "motivation")),
    *(Route(f"characters:{name}", OWNER_OR_GM) for name in ("clone", "retire", "delete", "describe_again")),
    *(Route(f"characters:{name}", GM) for name in ("approve", "send_back", "adjust", "set_vitals")),
    Route("characters:imported_values", GM),
    Route("characters:reverse_entry", GM, number=1),
]
