from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0005_console"),
    ]

    operations = [
        migrations.AddField(
            model_name="encounter",
            name="stored_floor",
            field=models.JSONField(null=True),
        ),
    ]
