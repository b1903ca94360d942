import uuid

import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models

from oracy_backend.tenancy.operations import KeepInSchool


class Migration(migrations.Migration):
    dependencies = [("assignments", "0002_target_words"), ("schools", "0002_emotion_chosen")]

    operations = [
        migrations.CreateModel(
            name="Accommodation",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "left_out",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=32),
                        blank=True,
                        default=list,
                        help_text="Of `LeftOut`.",
                        size=None,
                    ),
                ),
                (
                    "person",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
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
            options={"abstract": False},
        ),
        KeepInSchool("Accommodation"),
    ]
