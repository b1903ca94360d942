import uuid

import django.db.models.deletion
from django.db import migrations, models

from oracy_backend.tenancy.operations import KeepInSchool


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("feelings", "0001_initial"),
        ("schools", "0002_emotion_chosen"),
        ("speaking", "0002_score_and_flag"),
    ]

    operations = [
        migrations.CreateModel(
            name="TeacherMark",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("time", models.FloatField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("teacher_mark", "Something to notice"),
                            ("question", "A question was asked"),
                        ],
                        max_length=16,
                    ),
                ),
                ("label", models.CharField(max_length=80)),
                (
                    "recording",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="teacher_marks",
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
                    "teacher",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="schools.person",
                    ),
                ),
            ],
            options={
                "ordering": ["time", "id"],
            },
        ),
        migrations.CreateModel(
            name="Reply",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("question", "Question"),
                            ("dispute", "Marked as not right"),
                            ("correction", "Correction"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True, help_text="The message, or the words that were said."
                    ),
                ),
                ("start", models.FloatField(help_text="Null for the whole recording.", null=True)),
                ("end", models.FloatField(null=True)),
                (
                    "moment",
                    models.TextField(
                        blank=True, help_text="The key of the moment that it is about."
                    ),
                ),
                ("template", models.TextField(blank=True, help_text="That moment's.")),
                (
                    "heard",
                    models.TextField(blank=True, help_text="The words that a correction replaces."),
                ),
                (
                    "report_number",
                    models.PositiveIntegerField(
                        help_text="The report's version when this correction was accepted.",
                        null=True,
                    ),
                ),
                (
                    "overall_before",
                    models.FloatField(help_text="That version's overall score.", null=True),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("seen", "Seen"),
                            ("accepted", "Accepted"),
                            ("declined", "Declined"),
                        ],
                        default="waiting",
                        max_length=16,
                    ),
                ),
                ("answer", models.TextField(blank=True)),
                ("settled_at", models.DateTimeField(null=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="schools.person",
                    ),
                ),
                (
                    "estimate",
                    models.ForeignKey(
                        help_text="An inferred moment's key must go with its estimate.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="feelings.storedestimate",
                    ),
                ),
                (
                    "recording",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replies",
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
                    "settled_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="schools.person",
                    ),
                ),
            ],
            options={
                "ordering": ["created_at", "id"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "waiting")),
                        fields=["school", "created_at"],
                        name="waiting_replies",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("kind", "dispute")),
                        fields=("recording", "moment"),
                        name="one_dispute",
                    )
                ],
            },
        ),
        KeepInSchool("Reply", "TeacherMark"),
    ]
