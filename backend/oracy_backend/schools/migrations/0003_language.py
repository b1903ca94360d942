from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("schools", "0002_emotion_chosen"),
    ]

    operations = [
        migrations.AddField(
            model_name="account",
            name="language",
            field=models.CharField(
                blank=True, help_text="Blank follows the browser.", max_length=16
            ),
        ),
    ]
