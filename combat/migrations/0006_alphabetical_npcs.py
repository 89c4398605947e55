from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_alphabetical_names"),
        ("combat", "0005_copy_results"),
    ]

    operations = [
        migrations.AlterField(
            model_name="rosternpc",
            name="name",
            field=models.CharField(db_collation="alphabetical", max_length=80),
        ),
    ]
