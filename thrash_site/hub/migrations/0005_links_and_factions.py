import uuid

import django.contrib.postgres.indexes
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import thrash_site.hub.journal.models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_pictures"),
        ("characters", "0006_pictures"),
        ("combat", "0009_pictures"),
        ("hub", "0004_transfers"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Faction",
            fields=[
                (
                    "note",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="faction",
                        serialize=False,
                        to="hub.note",
                    ),
                ),
                ("goals", models.TextField(blank=True)),
                ("size", models.PositiveSmallIntegerField(default=6)),
                ("filled", models.PositiveSmallIntegerField(default=0)),
                ("shown", models.BooleanField(default=False)),
                ("progress", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="FactionMember",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("role", models.CharField(blank=True, max_length=40)),
                ("secret", models.BooleanField(default=False)),
                ("joined", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["joined"],
            },
        ),
        migrations.CreateModel(
            name="FormerName",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=120)),
                ("secret", models.BooleanField(default=False)),
                ("until", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="note",
            name="gm_body",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="note",
            name="gm_links",
            field=models.JSONField(default=thrash_site.hub.journal.models.unread_links),
        ),
        migrations.AddField(
            model_name="note",
            name="gm_stamp",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="note",
            name="gm_text",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="note",
            name="hooks",
            field=models.ManyToManyField(blank=True, related_name="subjects", to="characters.hook"),
        ),
        migrations.AddField(
            model_name="note",
            name="links",
            field=models.JSONField(default=thrash_site.hub.journal.models.unread_links),
        ),
        migrations.AddField(
            model_name="note",
            name="meant",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="version",
            name="gm_body",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="version",
            name="passages_only",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="note",
            name="kind",
            field=models.CharField(
                choices=[
                    ("person", "Person"),
                    ("place", "Place"),
                    ("faction", "Faction"),
                    ("event", "Event"),
                    ("handout", "Handout"),
                    ("other", "Other"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="version",
            name="kind",
            field=models.CharField(
                choices=[
                    ("person", "Person"),
                    ("place", "Place"),
                    ("faction", "Faction"),
                    ("event", "Event"),
                    ("handout", "Handout"),
                    ("other", "Other"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddIndex(
            model_name="note",
            index=models.Index(
                models.F("campaign"), thrash_site.hub.journal.models.NameKey("title"), name="notes_by_name"
            ),
        ),
        migrations.AddIndex(
            model_name="note",
            index=django.contrib.postgres.indexes.GinIndex(fields=["links"], name="note_links"),
        ),
        migrations.AddIndex(
            model_name="note",
            index=django.contrib.postgres.indexes.GinIndex(fields=["gm_links"], name="note_gm_links"),
        ),
        migrations.AddConstraint(
            model_name="faction",
            constraint=models.CheckConstraint(
                condition=models.Q(("filled__lte", models.F("size")), ("size__in", (4, 6, 8, 10, 12))),
                name="clock_fits_its_face",
            ),
        ),
        migrations.AddField(
            model_name="factionmember",
            name="faction",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="members", to="hub.note"),
        ),
        migrations.AddField(
            model_name="factionmember",
            name="fighter",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memberships",
                to="characters.fighter",
            ),
        ),
        migrations.AddField(
            model_name="factionmember",
            name="note",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="memberships", to="hub.note"
            ),
        ),
        migrations.AddField(
            model_name="factionmember",
            name="npc",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memberships",
                to="combat.rosternpc",
            ),
        ),
        migrations.AddField(
            model_name="formername",
            name="campaign",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
            ),
        ),
        migrations.AddField(
            model_name="formername",
            name="fighter",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="characters.fighter"
            ),
        ),
        migrations.AddField(
            model_name="formername",
            name="hook",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="characters.hook"
            ),
        ),
        migrations.AddField(
            model_name="formername",
            name="note",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="hub.note"
            ),
        ),
        migrations.AddField(
            model_name="formername",
            name="npc",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="combat.rosternpc"
            ),
        ),
        migrations.AddField(
            model_name="formername",
            name="session",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.gamesession"
            ),
        ),
        migrations.AddConstraint(
            model_name="factionmember",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("fighter__isnull", True), ("note__isnull", False), ("npc__isnull", True)),
                    models.Q(("fighter__isnull", False), ("note__isnull", True), ("npc__isnull", True)),
                    models.Q(("fighter__isnull", True), ("note__isnull", True), ("npc__isnull", False)),
                    _connector="OR",
                ),
                name="a_member_is_one_thing",
            ),
        ),
        migrations.AddConstraint(
            model_name="factionmember",
            constraint=models.UniqueConstraint(fields=("faction", "note"), name="note_joins_once"),
        ),
        migrations.AddConstraint(
            model_name="factionmember",
            constraint=models.UniqueConstraint(fields=("faction", "fighter"), name="fighter_joins_once"),
        ),
        migrations.AddConstraint(
            model_name="factionmember",
            constraint=models.UniqueConstraint(fields=("faction", "npc"), name="npc_joins_once"),
        ),
        migrations.AddIndex(
            model_name="formername",
            index=models.Index(
                models.F("campaign"), thrash_site.hub.journal.models.NameKey("name"), name="former_names_by_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="formername",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("fighter__isnull", True),
                        ("hook__isnull", True),
                        ("note__isnull", False),
                        ("npc__isnull", True),
                        ("session__isnull", True),
                    ),
                    models.Q(
                        ("fighter__isnull", False),
                        ("hook__isnull", True),
                        ("note__isnull", True),
                        ("npc__isnull", True),
                        ("session__isnull", True),
                    ),
                    models.Q(
                        ("fighter__isnull", True),
                        ("hook__isnull", True),
                        ("note__isnull", True),
                        ("npc__isnull", False),
                        ("session__isnull", True),
                    ),
                    models.Q(
                        ("fighter__isnull", True),
                        ("hook__isnull", False),
                        ("note__isnull", True),
                        ("npc__isnull", True),
                        ("session__isnull", True),
                    ),
                    models.Q(
                        ("fighter__isnull", True),
                        ("hook__isnull", True),
                        ("note__isnull", True),
                        ("npc__isnull", True),
                        ("session__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="a_name_is_of_one_thing",
            ),
        ),
    ]
