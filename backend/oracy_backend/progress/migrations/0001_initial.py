import uuid

import django.db.models.deletion
from django.db import migrations, models

from oracy_backend.tenancy.operations import KeepInSchool


class Migration(migrations.Migration):
    initial = True

    dependencies = [("schools", "0002_emotion_chosen"), ("speaking", "0002_score_and_flag")]

    operations = [
        migrations.CreateModel(
            name="StoredSummary",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "is_reading",
                    models.BooleanField(
                        help_text="As it was analysed: a task can change its kind."
                    ),
                ),
                ("document", models.TextField()),
                (
                    "recording",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="summary",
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
            options={"abstract": False},
        ),
        KeepInSchool("StoredSummary"),
    ]
