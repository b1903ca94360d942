from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("schools", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="school",
            name="emotion_chosen",
            field=models.BooleanField(default=False, help_text="Its admin turned it on."),
        ),
    ]
