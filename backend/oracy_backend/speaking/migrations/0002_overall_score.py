from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("speaking", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="recording",
            name="overall_score",
            field=models.FloatField(help_text="Its report's suggestion, from 0 to 10.", null=True),
        ),
    ]
