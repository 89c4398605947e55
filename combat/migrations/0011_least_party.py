from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("combat", "0010_teams")]

    operations = [migrations.AddField("seat", "least_party", models.PositiveSmallIntegerField(default=0))]
