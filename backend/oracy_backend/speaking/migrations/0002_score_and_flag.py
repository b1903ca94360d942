from django.db import migrations, models

# Row security would hide every row from an UPDATE, so the column is converted in place.
TO_FLAG = """
    ALTER TABLE speaking_recording RENAME has_no_speech TO flag;
    ALTER TABLE speaking_recording
        ALTER flag TYPE varchar(32) USING CASE WHEN flag THEN 'no_speech' ELSE '' END;
"""
FROM_FLAG = """
    ALTER TABLE speaking_recording ALTER flag TYPE boolean USING flag = 'no_speech';
    ALTER TABLE speaking_recording RENAME flag TO has_no_speech;
"""
FLAG = models.CharField(
    blank=True,
    choices=[
        ("no_speech", "No speech heard"),
        ("too_noisy", "Too noisy to score"),
        ("other_text", "Sounds like another text"),
        ("other_language", "Not heard as English"),
        ("too_little_speech", "Too short to score"),
        ("off_topic", "May be off the topic"),
        ("part_read", "Only part of the text"),
    ],
    help_text="As its report found.",
    max_length=32,
)


class Migration(migrations.Migration):
    dependencies = [("speaking", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="recording",
            name="overall_score",
            field=models.FloatField(help_text="Its report's suggestion, from 0 to 10.", null=True),
        ),
        # A generated column's expression cannot be altered.
        migrations.RemoveField(model_name="recording", name="uses_attempt"),
        migrations.RunSQL(
            TO_FLAG,
            FROM_FLAG,
            state_operations=[
                migrations.RemoveField(model_name="recording", name="has_no_speech"),
                migrations.AddField(model_name="recording", name="flag", field=FLAG),
            ],
        ),
        migrations.AddField(
            model_name="recording",
            name="uses_attempt",
            field=models.GeneratedField(
                db_persist=True,
                expression=~models.Q(flag__in=["no_speech", "too_noisy"])
                & (~models.Q(stage__in=["refused", "failed"]) | models.Q(media__isnull=False)),
                output_field=models.BooleanField(),
            ),
        ),
    ]
