import json

from thrash_site.hub.house_rules.services import pack_of


def test_a_pack_in_a_code_fence_is_imported(tab, campaign):
    pack = json.dumps({"format": "thrash-rules-pack/1", "options": {"advance_price": 4}})

    tab("import_rules").upload(f"```json\n{pack}\n```\n".encode()).confirm()

    assert pack_of(campaign).options.advance_price == 4
