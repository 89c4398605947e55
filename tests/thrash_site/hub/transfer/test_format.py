"""Keeps `thrash-campaign/1` whole as the models change. docs/development/extending.md says how to mend a failure."""

import tomllib
from pathlib import Path

from campaigns import rows
from campaigns.models import Campaign
from tests.characters.factories import approved
from tests.thrash_site.hub.transfer.luggage import exported, imported, packed, rows_of, unpacked, with_rows
from tests.thrash_site.hub.whole import our_tables
from thrash_site.accounts.models import User
from thrash_site.hub.transfer.tables import CORE, LEFT_OUT, export_tables

PUBLISHED = tomllib.loads(Path(__file__).with_name("published.toml").read_text())


def test_every_model_is_exported_or_left_out_for_a_reason():
    models = {table for table in our_tables() if not table._meta.auto_created}

    assert models - export_tables().keys() == LEFT_OUT.keys(), "Add it to CORE or LEFT_OUT in hub/transfer/tables.py"


def test_every_exported_row_leads_to_its_campaign_and_points_only_at_what_travels_with_it(db):
    for each in export_tables().values():
        assert not each.rows_in(Campaign()).exists()
        for name, field in each.columns.items():
            assert not field.is_relation or rows.target(field) in {User, *export_tables()}, f"{each.name}.{name}"


def test_every_published_column_is_still_read_and_every_newer_one_has_a_default():
    by_name = {each.name: each for each in export_tables().values()}
    assert {each.name for each in CORE} <= PUBLISHED.keys(), "Add the table to published.toml"
    for table, published in PUBLISHED.items():
        each = by_name[table]
        assert set(published.split()) <= {*each.columns, *each.left_out}, table
        for name, field in each.columns.items():
            optional = field.has_default() or field.null or field.blank or field.many_to_many
            assert name in published.split() or optional, f"{table}.{name}"


def test_a_file_from_before_a_column_was_added_or_removed_still_opens(gm, player):
    approved(player)
    files = unpacked(exported(gm.campaign))
    (fighter,) = rows_of(files, "fighters")
    del fighter["allowed"], fighter["gm_comment"], fighter["retired"]

    copy = imported(packed(with_rows(files, "fighters", [fighter | {"portrait_version": "abc"}])), gm.user)

    assert copy.fighters.values_list("allowed", "gm_comment", "retired", "portrait_version").get() == ([], "", None, "")
