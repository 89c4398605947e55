import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import combat.models.audience


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        ("characters", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Encounter",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(blank=True, max_length=80)),
                (
                    "status",
                    models.CharField(
                        choices=[("live", "Live"), ("prepared", "Prepared"), ("over", "Over")],
                        default="prepared",
                        max_length=16,
                    ),
                ),
                ("audience", models.BooleanField(default=False)),
                ("session", models.PositiveIntegerField(null=True)),
                ("is_practice", models.BooleanField(default=False)),
                ("billing", models.TextField(blank=True)),
                ("result", models.TextField(blank=True)),
                ("stored_floor", models.JSONField(null=True)),
                ("stored_setup", models.JSONField(null=True)),
                ("setup_stamp", models.UUIDField(null=True)),
                ("stored_state", models.JSONField(null=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("head", models.PositiveIntegerField(default=0)),
                ("bots_due", models.DateTimeField(null=True)),
                (
                    "bots_hold",
                    models.CharField(blank=True, choices=[("undo", "Undo"), ("pause", "Pause")], max_length=8),
                ),
                ("bot_streak", models.PositiveIntegerField(default=0)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("begun", models.DateTimeField(null=True)),
                ("ended", models.DateTimeField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="encounters", to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=100)),
                ("is_live", models.BooleanField(default=False)),
                ("bot_strength", models.CharField(blank=True, max_length=16)),
                ("bot_temperament", models.CharField(blank=True, max_length=16)),
                ("name", models.CharField(max_length=100)),
                ("side", models.PositiveSmallIntegerField()),
                ("hidden", models.BooleanField(default=False)),
                (
                    "health_shown",
                    models.CharField(
                        choices=[("exact", "Exact"), ("bar", "Bar"), ("none", "None")], default="exact", max_length=8
                    ),
                ),
                ("color", models.CharField(blank=True, max_length=16)),
                ("accent", models.CharField(blank=True, max_length=16)),
                ("win_quote", models.TextField(blank=True)),
                ("health_lost_before", models.PositiveIntegerField(default=0)),
                ("ki_spent_before", models.PositiveIntegerField(default=0)),
                (
                    "carry",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("carried", "Carried"),
                            ("disputed", "Disputed"),
                            ("dropped", "Dropped"),
                        ],
                        default="waiting",
                        max_length=16,
                    ),
                ),
                ("super_left", models.PositiveIntegerField(null=True)),
                ("stored_orders", models.JSONField(null=True)),
                (
                    "double_of",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="doubles",
                        to="characters.fighter",
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="combat.encounter"
                    ),
                ),
                (
                    "fighter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to="characters.fighter",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="LabRun",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("as_gm", models.BooleanField()),
                ("title", models.CharField(max_length=200)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("cancelled", "Cancelled"),
                            ("failed", "Failed"),
                        ],
                        default="queued",
                        max_length=16,
                    ),
                ),
                ("problem", models.CharField(blank=True, max_length=200)),
                ("digest", models.CharField(max_length=64)),
                ("stored_plan", models.JSONField(null=True)),
                ("stored_findings", models.JSONField(null=True)),
                ("fights", models.PositiveIntegerField()),
                ("fought", models.PositiveIntegerField(default=0)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("lease", models.UUIDField(null=True)),
                ("lease_ends", models.DateTimeField(null=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished", models.DateTimeField(null=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lab_runs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="lab_runs", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["-created"],
            },
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("page", models.UUIDField()),
                ("expires", models.DateTimeField()),
                (
                    "encounter",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="presences",
                        to="combat.encounter",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.member"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RosterNpc",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("stored", models.JSONField()),
                ("notes", models.TextField(blank=True)),
                ("color", models.CharField(blank=True, max_length=16)),
                ("accent", models.CharField(blank=True, max_length=16)),
                ("revision", models.PositiveIntegerField(default=1)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="npcs", to="campaigns.campaign"
                    ),
                ),
                ("hooks", models.ManyToManyField(blank=True, related_name="roster_npcs", to="characters.hook")),
            ],
            options={
                "ordering": ["name", "created"],
            },
        ),
        migrations.CreateModel(
            name="ScreenLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("token", models.CharField(default=combat.models.audience.screen_token, max_length=32, unique=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="screen_link", to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeatSummary",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="summary",
                        serialize=False,
                        to="combat.seat",
                    ),
                ),
                ("stored", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="seat",
            name="npc",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="seats", to="combat.rosternpc"
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="sparrer",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("key", models.UUIDField(unique=True)),
                ("follows", models.PositiveIntegerField()),
                ("stored_action", models.JSONField(null=True)),
                ("balances", models.JSONField(default=dict)),
                ("stored_events", models.JSONField(default=list)),
                ("stored_state", models.JSONField()),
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
                    "encounter",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="combat.encounter",
                    ),
                ),
                ("ledger_entries", models.ManyToManyField(related_name="fight_steps", to="characters.ledgerentry")),
                (
                    "undoes",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="undone_by",
                        to="combat.step",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=60)),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("elimination", "Single elimination"),
                            ("round-robin", "Round robin"),
                            ("relay", "Team relay"),
                        ],
                        default="elimination",
                        max_length=16,
                    ),
                ),
                ("best_of", models.PositiveSmallIntegerField(default=1)),
                ("fresh", models.BooleanField(default=True)),
                ("stage", models.CharField(blank=True, max_length=40)),
                ("audience", models.BooleanField(default=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("announced", models.DateTimeField(null=True)),
                ("called_off", models.BooleanField(default=False)),
                ("champion", models.TextField(blank=True)),
                ("won_in_session", models.PositiveIntegerField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tournaments", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["-created"],
            },
        ),
        migrations.CreateModel(
            name="Payout",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("match", models.CharField(max_length=8)),
                ("seed", models.PositiveSmallIntegerField()),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="payout", to="characters.ledgerentry"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="payouts", to="combat.tournament"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="MatchFight",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("stored", models.JSONField()),
                (
                    "encounter",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="match_fight",
                        to="combat.encounter",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="fights", to="combat.tournament"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="TournamentEntrant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seed", models.PositiveSmallIntegerField()),
                ("team", models.PositiveSmallIntegerField(default=1)),
                ("name", models.CharField(max_length=80)),
                ("color", models.CharField(blank=True, max_length=16)),
                ("accent", models.CharField(blank=True, max_length=16)),
                ("withdrawn", models.DateTimeField(null=True)),
                (
                    "fighter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entries",
                        to="characters.fighter",
                    ),
                ),
                (
                    "npc",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entries",
                        to="combat.rosternpc",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="combat.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["seed"],
            },
        ),
        migrations.CreateModel(
            name="Practice",
            fields=[
                (
                    "encounter",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="practice",
                        serialize=False,
                        to="combat.encounter",
                    ),
                ),
                ("opponent", models.CharField(max_length=100)),
                ("guided", models.BooleanField(default=False)),
                (
                    "fighter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="characters.fighter",
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="practices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="encounter",
            index=models.Index(
                condition=models.Q(("bots_due__isnull", False)), fields=["bots_due"], name="bots_that_are_due"
            ),
        ),
        migrations.AddConstraint(
            model_name="encounter",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("begun", None), ("status", "prepared"), ("version", 0)),
                    models.Q(
                        ("begun__isnull", False),
                        ("status__in", ["live", "over"]),
                        ("stored_state__isnull", False),
                        ("version__gte", 1),
                    ),
                    _connector="OR",
                ),
                name="a_begun_fight_has_a_state",
            ),
        ),
        migrations.AddConstraint(
            model_name="encounter",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("ended__isnull", False), ("status", "over")),
                    models.Q(models.Q(("status", "over"), _negated=True), ("ended", None)),
                    _connector="OR",
                ),
                name="only_a_fight_that_is_over_has_ended",
            ),
        ),
        migrations.AddIndex(
            model_name="labrun",
            index=models.Index(condition=models.Q(("finished", None)), fields=["created"], name="lab_queue"),
        ),
        migrations.AddConstraint(
            model_name="labrun",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("finished", None), ("status__in", ["queued", "running"]), ("stored_plan__isnull", False)),
                    models.Q(("finished__isnull", False), ("status__in", ["done", "cancelled", "failed"])),
                    _connector="OR",
                ),
                name="an_unfinished_run_has_a_plan",
            ),
        ),
        migrations.AddConstraint(
            model_name="presence",
            constraint=models.UniqueConstraint(fields=("encounter", "member", "page"), name="one_presence_per_page"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("encounter", "key"), name="one_seat_per_key"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("encounter", "fighter"), name="one_seat_per_fighter"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_live", True)), fields=("fighter",), name="one_live_fight_per_fighter"
            ),
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(
                condition=models.Q(("stored_events__contains", [{"kind": "knocked-back"}])),
                fields=["encounter", "number"],
                name="knock_backs",
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(fields=("encounter", "number"), name="one_step_per_number"),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.CheckConstraint(
                condition=models.Q(("follows__lt", models.F("number"))), name="a_step_follows_an_earlier_one"
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("best_of", 1),
                    models.Q(("best_of", 3), models.Q(("format", "relay"), _negated=True)),
                    _connector="OR",
                ),
                name="a_match_is_one_fight_or_three",
            ),
        ),
        migrations.AddConstraint(
            model_name="tournamententrant",
            constraint=models.UniqueConstraint(fields=("tournament", "seed"), name="one_entrant_per_seed"),
        ),
        migrations.AddConstraint(
            model_name="tournamententrant",
            constraint=models.UniqueConstraint(fields=("tournament", "fighter"), name="a_fighter_enters_once"),
        ),
        migrations.AddConstraint(
            model_name="tournamententrant",
            constraint=models.UniqueConstraint(fields=("tournament", "npc"), name="an_npc_enters_once"),
        ),
    ]
