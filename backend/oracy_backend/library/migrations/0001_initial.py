import uuid

import django.db.models.deletion
from django.db import migrations, models

from oracy_backend.tenancy.operations import KeepInSchool


class Migration(migrations.Migration):
    initial = True

    dependencies = [("schools", "0002_emotion_chosen")]

    operations = [
        migrations.CreateModel(
            name="SchoolTemplate",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("template_id", models.CharField(max_length=64)),
                ("is_off", models.BooleanField(default=False)),
                (
                    "changes",
                    models.JSONField(
                        default=dict,
                        help_text="The fields that differ from the shipped template, or all.",
                    ),
                ),
                ("changed_at", models.DateTimeField(null=True)),
                (
                    "changed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="schools.person",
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
                "ordering": ["created_at", "id"],
                "constraints": [
                    models.UniqueConstraint(fields=("school", "template_id"), name="one_template")
                ],
            },
        ),
        KeepInSchool("SchoolTemplate"),
    ]
