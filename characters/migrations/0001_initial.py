import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Fighter",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("is_npc", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=80)),
                ("stored_build", models.JSONField()),
                ("stored_rebuild", models.JSONField(null=True)),
                ("allowed", models.JSONField(default=list)),
                ("gm_comment", models.TextField(blank=True)),
                ("motivation_changes", models.PositiveSmallIntegerField(default=0)),
                ("health_lost", models.PositiveIntegerField(default=0)),
                ("ki_spent", models.PositiveIntegerField(default=0)),
                ("reserve_spent", models.PositiveIntegerField(default=0)),
                ("portrait_version", models.CharField(blank=True, max_length=16)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("submitted", models.DateTimeField(null=True)),
                ("approved", models.DateTimeField(null=True)),
                ("retired", models.DateTimeField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="fighters", to="campaigns.campaign"
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="fighters",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["name", "created"],
            },
        ),
        migrations.CreateModel(
            name="Portrait",
            fields=[
                (
                    "fighter",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="portrait",
                        serialize=False,
                        to="characters.fighter",
                    ),
                ),
                ("webp", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Check",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("target", "Check"),
                            ("opposed", "Opposed check"),
                            ("cooperative", "Cooperative check"),
                            ("extended", "Extended check"),
                        ],
                        max_length=16,
                    ),
                ),
                ("purpose", models.CharField(blank=True, max_length=200)),
                ("target", models.PositiveSmallIntegerField(null=True)),
                ("goal", models.PositiveSmallIntegerField(null=True)),
                ("helper_share", models.PositiveSmallIntegerField()),
                ("attribute", models.CharField(blank=True, max_length=16)),
                ("secret", models.BooleanField(default=False)),
                ("closed", models.BooleanField(default=False)),
                ("session", models.PositiveIntegerField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="checks", to="campaigns.campaign"
                    ),
                ),
                ("called", models.ManyToManyField(blank=True, related_name="+", to="characters.fighter")),
            ],
            options={
                "ordering": ["-created"],
            },
        ),
        migrations.CreateModel(
            name="Hook",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("kind", models.CharField(max_length=80)),
                ("name", models.CharField(max_length=80)),
                ("premise", models.CharField(blank=True, max_length=400)),
                ("notes", models.TextField(blank=True)),
                ("gm_notes", models.TextField(blank=True)),
                ("secret", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("dormant", "Dormant"),
                            ("resolved", "Resolved"),
                            ("dropped", "Off the sheet"),
                        ],
                        default="open",
                        max_length=16,
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "fighter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="hooks", to="characters.fighter"
                    ),
                ),
                ("npcs", models.ManyToManyField(blank=True, related_name="tied_hooks", to="characters.fighter")),
            ],
            options={
                "ordering": ["created"],
            },
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("start", "Start"),
                            ("award", "Session award"),
                            ("catch-up", "Catch-up award"),
                            ("compel", "Motivation"),
                            ("complication", "Complication"),
                            ("match", "Tournament match"),
                            ("gm", "From the GM"),
                            ("fight", "In a fight"),
                            ("check", "On a check"),
                            ("aid", "Aid from a hook"),
                            ("paper", "Played on paper"),
                            ("advance", "Advance bought"),
                            ("purchase", "Purchase"),
                            ("reversal", "Reversal"),
                        ],
                        max_length=16,
                    ),
                ),
                ("reason", models.CharField(max_length=400)),
                ("destiny", models.IntegerField(default=0)),
                ("advances", models.IntegerField(default=0)),
                ("destiny_after", models.PositiveIntegerField()),
                ("advances_after", models.PositiveIntegerField()),
                ("purchase", models.JSONField(null=True)),
                ("session", models.PositiveIntegerField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "fighter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="ledger", to="characters.fighter"
                    ),
                ),
                (
                    "reverses",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reversal",
                        to="characters.ledgerentry",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "ledger entries",
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Beat",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("compel", "Compel"),
                            ("complication", "Complication"),
                            ("aid", "Aid"),
                            ("note", "Note"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("planned", "Planned"),
                            ("offered", "Offered"),
                            ("asked", "Asked"),
                            ("done", "Done"),
                            ("refused", "Refused"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="done",
                        max_length=16,
                    ),
                ),
                ("subject", models.CharField(blank=True, max_length=80)),
                ("text", models.TextField()),
                ("answer", models.TextField(blank=True)),
                ("amount", models.PositiveIntegerField(null=True)),
                ("typed", models.BooleanField(default=False)),
                ("secret", models.BooleanField(default=False)),
                ("session", models.PositiveIntegerField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "fighter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="beats", to="characters.fighter"
                    ),
                ),
                (
                    "hook",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="beats",
                        to="characters.hook",
                    ),
                ),
                (
                    "entry",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="beat",
                        to="characters.ledgerentry",
                    ),
                ),
            ],
            options={
                "ordering": ["created"],
            },
        ),
        migrations.CreateModel(
            name="Printout",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64)),
                ("printed", models.DateTimeField()),
                (
                    "fighter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="printouts", to="characters.fighter"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("minutes", models.PositiveIntegerField()),
                ("healing", models.TextField(blank=True)),
                ("session", models.PositiveIntegerField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rests", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["-created"],
            },
        ),
        migrations.CreateModel(
            name="Roll",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("av", models.SmallIntegerField()),
                ("working", models.TextField()),
                ("die", models.PositiveSmallIntegerField()),
                ("typed", models.BooleanField(default=False)),
                ("dig_bonus", models.PositiveSmallIntegerField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("digs", models.ManyToManyField(blank=True, related_name="+", to="characters.ledgerentry")),
                (
                    "fighter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rolls",
                        to="characters.fighter",
                    ),
                ),
                (
                    "part_of",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rolls", to="characters.check"
                    ),
                ),
            ],
            options={
                "ordering": ["created"],
            },
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("after_session", models.PositiveIntegerField()),
                ("stored", models.JSONField()),
                (
                    "fighter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="snapshots", to="characters.fighter"
                    ),
                ),
            ],
            options={
                "ordering": ["after_session"],
            },
        ),
        migrations.CreateModel(
            name="Wish",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("stored", models.JSONField()),
                (
                    "fighter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="wishes", to="characters.fighter"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "wishes",
                "ordering": ["pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="fighter",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("is_npc", False), models.Q(("approved__isnull", False), ("owner", None)), _connector="OR"
                ),
                name="npcs_are_the_gms",
            ),
        ),
        migrations.AddConstraint(
            model_name="fighter",
            constraint=models.CheckConstraint(
                condition=models.Q(("stored_rebuild__isnull", True), ("approved__isnull", False), _connector="OR"),
                name="only_approved_are_rebuilt",
            ),
        ),
        migrations.AddIndex(
            model_name="check",
            index=models.Index(fields=["campaign", "-created"], name="latest_checks"),
        ),
        migrations.AddConstraint(
            model_name="ledgerentry",
            constraint=models.UniqueConstraint(fields=("fighter", "number"), name="one_ledger_row_per_number"),
        ),
        migrations.AddIndex(
            model_name="beat",
            index=models.Index(fields=["fighter", "session"], name="beats_by_session"),
        ),
        migrations.AddConstraint(
            model_name="beat",
            constraint=models.CheckConstraint(
                condition=models.Q(models.Q(("state", "planned"), _negated=True), ("secret", True), _connector="OR"),
                name="plans_are_secret",
            ),
        ),
        migrations.AddConstraint(
            model_name="beat",
            constraint=models.CheckConstraint(
                condition=models.Q(("secret", False), ("entry", None), _connector="OR"), name="what_pays_is_no_secret"
            ),
        ),
        migrations.AddConstraint(
            model_name="printout",
            constraint=models.UniqueConstraint(fields=("fighter", "user"), name="one_printout_per_person"),
        ),
        migrations.AddConstraint(
            model_name="snapshot",
            constraint=models.UniqueConstraint(fields=("fighter", "after_session"), name="one_snapshot_per_session"),
        ),
    ]
