import django.core.validators
from django.db import migrations, models

# "kn" sorts digits as numbers.
# A restore drops only the tables, so the collation may be there. A PostgreSQL built without ICU sorts by code point.
COLLATION = """
DO $$ BEGIN
    CREATE COLLATION IF NOT EXISTS alphabetical (provider = icu, locale = 'und-u-kn-true');
EXCEPTION WHEN feature_not_supported THEN
    CREATE COLLATION IF NOT EXISTS alphabetical FROM "C";
END $$
"""


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.RunSQL([COLLATION], "DROP COLLATION alphabetical"),
        migrations.RemoveConstraint(
            model_name="user",
            name="user_name_is_unique_in_any_case",
        ),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                db_collation="alphabetical",
                max_length=40,
                unique=True,
                validators=[
                    django.core.validators.RegexValidator(
                        "^[\\w.@+'’ -]+\\Z", "Use letters, digits, spaces and . @ + ' - _ only."
                    )
                ],
                verbose_name="user name",
            ),
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                models.Func("username", template='LOWER(%(expressions)s COLLATE "default")'),
                name="user_name_is_unique_in_any_case",
            ),
        ),
    ]
