from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_pictures")]

    operations = [
        migrations.AddField("member", "own_dice", models.BooleanField(default=False, db_default=False)),
        migrations.AddField("member", "knows_quick_pace", models.BooleanField(default=False, db_default=False)),
    ]
