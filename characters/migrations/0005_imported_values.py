from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_alphabetical_names"),
        ("characters", "0004_session_awards"),
    ]

    operations = [
        migrations.AddField(
            model_name="fighter",
            name="imported_destiny",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="fighter",
            name="imported_health",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="fighter",
            name="imported_ki",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="fighter",
            name="name",
            field=models.CharField(db_collation="alphabetical", max_length=80),
        ),
    ]
