import uuid

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

from oracy_backend.tenancy.operations import KeepInSchool


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("schools", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Task",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "title",
                    models.CharField(
                        max_length=200,
                        validators=[django.core.validators.ProhibitNullCharactersValidator()],
                    ),
                ),
                (
                    "instructions",
                    models.TextField(
                        blank=True,
                        validators=[
                            django.core.validators.ProhibitNullCharactersValidator(),
                            django.core.validators.MaxLengthValidator(20000),
                        ],
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("open_answer", "Open answer"), ("read_aloud", "Read aloud")],
                        default="open_answer",
                        max_length=32,
                    ),
                ),
                (
                    "read_aloud_text",
                    models.TextField(
                        blank=True,
                        validators=[
                            django.core.validators.ProhibitNullCharactersValidator(),
                            django.core.validators.MaxLengthValidator(20000),
                        ],
                    ),
                ),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                (
                    "attempt_limit",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "is_closed",
                    models.BooleanField(default=False, help_text="It takes no new uploads."),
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
                    "school_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tasks",
                        to="schools.schoolclass",
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at", "id"],
            },
        ),
        KeepInSchool("Task"),
    ]
