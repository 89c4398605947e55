import django.contrib.postgres.indexes
import django.contrib.postgres.search
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_alphabetical_names"),
        ("hub", "0002_secret_homebrew"),
    ]

    operations = [
        migrations.AlterField(
            model_name="note",
            name="title",
            field=models.CharField(db_collation="alphabetical", max_length=120),
        ),
        # A generated column cannot be altered. The next search of each campaign fills the index again.
        migrations.RunSQL(["DELETE FROM hub_passage"], migrations.RunSQL.noop),
        migrations.RemoveIndex(model_name="passage", name="passage_words"),
        migrations.RemoveField(model_name="passage", name="vector"),
        migrations.AddField(
            model_name="passage",
            name="vector",
            field=models.GeneratedField(
                db_persist=True,
                expression=django.contrib.postgres.search.CombinedSearchVector(
                    django.contrib.postgres.search.SearchVector("title", config="simple", weight="A"),
                    "||",
                    django.contrib.postgres.search.SearchVector("body", config="simple", weight="C"),
                    django.contrib.postgres.search.SearchConfig("simple"),
                ),
                output_field=django.contrib.postgres.search.SearchVectorField(),
            ),
        ),
        migrations.AddIndex(
            model_name="passage",
            index=django.contrib.postgres.indexes.GinIndex(fields=["vector"], name="passage_words"),
        ),
        migrations.AlterField(
            model_name="version",
            name="title",
            field=models.CharField(db_collation="alphabetical", max_length=120),
        ),
    ]
