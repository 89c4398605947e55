from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_pace")]

    operations = [migrations.AddField("campaign", "adventure_started", models.DateTimeField(blank=True, null=True))]
