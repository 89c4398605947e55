"""A trigger on each table that links lead to, which notes a row's old name when it gets another."""

from django.db import migrations

# By FormerName's column: the table, the column of its name, whether it was a secret, and its campaign.
TABLES = {
    "note": ("hub_note", "title", "OLD.secret", "OLD.campaign_id"),
    "fighter": ("characters_fighter", "name", "OLD.is_npc", "OLD.campaign_id"),
    "npc": ("combat_rosternpc", "name", "true", "OLD.campaign_id"),
    "hook": (
        "characters_hook",
        "name",
        "OLD.secret",
        "(SELECT campaign_id FROM characters_fighter WHERE id = OLD.fighter_id)",
    ),
    "session": ("campaigns_gamesession", "title", "false", "OLD.campaign_id"),
}

TRIGGER = """
CREATE OR REPLACE FUNCTION record_former_name_of_{what}() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM hub_formername WHERE {what}_id = OLD.id AND name = OLD.{column} AND secret = {secret};
    INSERT INTO hub_formername (id, campaign_id, name, secret, until, {what}_id)
    VALUES (gen_random_uuid(), {campaign}, OLD.{column}, {secret}, clock_timestamp(), OLD.id);
    RETURN NULL;
END $$;

CREATE TRIGGER record_former_name AFTER UPDATE ON {table}
FOR EACH ROW WHEN (OLD.{column} <> NEW.{column} AND OLD.{column} <> '')
EXECUTE FUNCTION record_former_name_of_{what}();
"""


class Migration(migrations.Migration):
    dependencies = [("hub", "0005_links_and_factions")]

    operations = [
        migrations.RunSQL(
            [TRIGGER.format(what=what, table=table, column=column, secret=secret, campaign=campaign)],
            f"DROP FUNCTION record_former_name_of_{what} CASCADE",
        )
        for what, (table, column, secret, campaign) in TABLES.items()
    ]
