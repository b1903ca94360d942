import uuid

from django.db import migrations, models

from oracy_backend.tenancy.operations import KeepInSchool


def school_owned() -> list[tuple[str, "models.Field[object, object]"]]:
    return [
        (
            "id",
            models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
        ),
        ("created_at", models.DateTimeField(auto_now_add=True)),
        ("school", models.ForeignKey("schools.school", models.CASCADE, related_name="+")),
    ]


class Migration(migrations.Migration):
    initial = True

    dependencies = [("schools", "0002_emotion_chosen"), ("speaking", "0003_upload_session")]

    operations = [
        migrations.CreateModel(
            name="Practice",
            fields=[
                *school_owned(),
                (
                    "recording",
                    models.ForeignKey("speaking.recording", models.CASCADE, related_name="+"),
                ),
                ("moment_start", models.FloatField()),
                ("aim", models.CharField(help_text="What is compared.", max_length=16)),
                ("start", models.FloatField()),
                ("end", models.FloatField()),
                ("text", models.TextField()),
            ],
            options={"ordering": ["start", "id"]},
        ),
        migrations.CreateModel(
            name="Take",
            fields=[
                *school_owned(),
                (
                    "practice",
                    models.ForeignKey("practice.practice", models.CASCADE, related_name="takes"),
                ),
                (
                    "session",
                    models.OneToOneField(
                        "speaking.speakingsession", models.CASCADE, related_name="take"
                    ),
                ),
            ],
            options={"abstract": False},
        ),
        KeepInSchool("Practice", "Take"),
    ]
