from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("hub", "0008_scenes")]

    operations = [
        migrations.AddField("note", "source", models.JSONField(default=dict)),
        migrations.AddField("transfer", "choices", models.JSONField(default=dict)),
        migrations.AddField("transfer", "report", models.JSONField(default=dict)),
        migrations.AlterField(
            "transfer",
            "kind",
            models.CharField(choices=[("export", "Export"), ("import", "Import"), ("notes", "Import")], max_length=16),
        ),
    ]
