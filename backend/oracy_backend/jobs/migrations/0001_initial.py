import django.db.models.deletion
import django.db.models.functions.datetime
from django.db import migrations, models

from oracy_backend.tenancy.operations import KeepInSchool


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("schools", "0001_initial"),
        ("speaking", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("prepare", "Prepare"),
                            ("perceive", "Perceive"),
                            ("report", "Report"),
                            ("playback", "Playback"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "lane",
                    models.CharField(
                        choices=[
                            ("cutting", "Cutting"),
                            ("inference", "Inference"),
                            ("playback", "Playback"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "submitted_at",
                    models.DateTimeField(help_text="The recording's, for oldest first."),
                ),
                (
                    "due_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
                ("lease", models.UUIDField(null=True)),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                (
                    "recording",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="speaking.recording",
                    ),
                ),
                (
                    "school",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="schools.school",
                    ),
                ),
                (
                    "segment",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="speaking.segment",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["school", "lane", "submitted_at", "id"], name="next_job"),
                    models.Index(
                        condition=models.Q(("lease__isnull", False)), fields=["lane"], name="leased"
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("recording", "kind", "segment"),
                        name="one_job",
                        nulls_distinct=False,
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "lane",
                    models.CharField(
                        choices=[
                            ("cutting", "Cutting"),
                            ("inference", "Inference"),
                            ("playback", "Playback"),
                        ],
                        max_length=16,
                    ),
                ),
                ("taken_at", models.DateTimeField(null=True)),
                (
                    "school",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="schools.school",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("school", "lane"), name="one_turn")
                ],
            },
        ),
        KeepInSchool("Job", policy=False),
    ]
