import django.core.validators
from django.db import migrations, models

import oracy_backend.assignments.models


class Migration(migrations.Migration):
    dependencies = [("assignments", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="task",
            name="target_words",
            field=models.TextField(
                blank=True,
                help_text="As they were typed.",
                validators=[
                    django.core.validators.ProhibitNullCharactersValidator(),
                    oracy_backend.assignments.models.validate_target_words,
                ],
            ),
        ),
    ]
