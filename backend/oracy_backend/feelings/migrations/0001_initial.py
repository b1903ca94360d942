import uuid

import django.db.models.deletion
from django.db import migrations, models

from oracy_backend.tenancy.operations import KeepInSchool


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("schools", "0002_emotion_chosen"),
        ("speaking", "0002_score_and_flag"),
    ]

    operations = [
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "state",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("neutral", "neutral"),
                            ("confidence", "confidence"),
                            ("nervousness", "nervousness"),
                            ("focus", "focus"),
                            ("fatigue", "fatigue"),
                        ],
                        help_text="Blank if they skipped.",
                        max_length=16,
                    ),
                ),
                ("answered_at", models.DateTimeField()),
                (
                    "participant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answer",
                        to="speaking.participant",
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
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="StoredCues",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "data",
                    models.BinaryField(
                        help_text="SegmentCues, or null if perceiving them failed.", null=True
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
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="speaking.segment",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="StoredEstimate",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("document", models.TextField()),
                (
                    "main_state",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("neutral", "neutral"),
                            ("confidence", "confidence"),
                            ("nervousness", "nervousness"),
                            ("focus", "focus"),
                            ("fatigue", "fatigue"),
                        ],
                        help_text="The one that lasted longest.",
                        max_length=16,
                    ),
                ),
                (
                    "baseline",
                    models.BinaryField(
                        help_text="This recording's share of the person's.", null=True
                    ),
                ),
                (
                    "participant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="estimate",
                        to="speaking.participant",
                    ),
                ),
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
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="StoredCorrection",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("start", models.FloatField()),
                ("end", models.FloatField()),
                (
                    "state",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("neutral", "neutral"),
                            ("confidence", "confidence"),
                            ("nervousness", "nervousness"),
                            ("focus", "focus"),
                            ("fatigue", "fatigue"),
                        ],
                        help_text="Blank for 'cannot tell'.",
                        max_length=16,
                    ),
                ),
                (
                    "estimated",
                    models.CharField(
                        choices=[
                            ("neutral", "neutral"),
                            ("confidence", "confidence"),
                            ("nervousness", "nervousness"),
                            ("focus", "focus"),
                            ("fatigue", "fatigue"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corrections",
                        to="speaking.participant",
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
                    "teacher",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="schools.person",
                    ),
                ),
            ],
            options={
                "ordering": ["start"],
                "constraints": [
                    models.UniqueConstraint(fields=("participant", "start"), name="one_correction")
                ],
            },
        ),
        KeepInSchool("Answer", "StoredCorrection", "StoredCues", "StoredEstimate"),
    ]
