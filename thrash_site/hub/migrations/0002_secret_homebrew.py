from django.apps.registry import Apps
from django.db import migrations

from thrash_site.hub.house_rules.early_secrets import mark_secrets


def hide_what_only_npcs_hold(apps: Apps, schema_editor: object) -> None:
    for campaign in apps.get_model("campaigns", "Campaign").objects.iterator():
        mark_secrets(campaign)


class Migration(migrations.Migration):
    dependencies = [("hub", "0001_initial")]

    operations = [migrations.RunPython(hide_what_only_npcs_hold, migrations.RunPython.noop)]
