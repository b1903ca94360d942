from django.db import migrations, models

from oracy_backend.tenancy.operations import KeepInSchool


class Migration(migrations.Migration):
    dependencies = [("speaking", "0002_score_and_flag")]

    operations = [
        migrations.AddField(
            model_name="upload",
            name="session",
            field=models.OneToOneField(
                blank=True,
                help_text="For a practice take, in place of a task.",
                null=True,
                on_delete=models.CASCADE,
                related_name="upload",
                to="speaking.speakingsession",
            ),
        ),
        migrations.AlterField(
            model_name="upload",
            name="task",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=models.SET_NULL,
                related_name="uploads",
                to="assignments.task",
            ),
        ),
        KeepInSchool("Upload"),
    ]
