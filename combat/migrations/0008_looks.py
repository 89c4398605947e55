from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("combat", "0007_chosen_backdrop")]

    operations = [
        migrations.AddField(model_name="rosternpc", name="stored_look", field=models.JSONField(default=dict)),
        migrations.AddField(model_name="seat", name="stored_look", field=models.JSONField(null=True)),
        migrations.AddField(model_name="tournamententrant", name="stored_look", field=models.JSONField(null=True)),
    ]
