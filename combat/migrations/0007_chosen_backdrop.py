from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("combat", "0006_alphabetical_npcs")]

    operations = [
        migrations.AddField(
            model_name="encounter",
            name="chosen_backdrop",
            field=models.CharField(blank=True, default="", max_length=16),
        ),
    ]
