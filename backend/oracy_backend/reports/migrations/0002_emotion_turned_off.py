from django.db import migrations

# Row security would hide every row from an UPDATE, so the column is converted in place.
REWORD = """
    ALTER TABLE reports_reportversion ALTER document TYPE text USING regexp_replace(
        document,
        '("emotion"|"pulse"):"Oracy does not (guess how you feel|measure your pulse)[.]"',
        '\\1:"Estimates of feelings and pulse are turned off for this recording."',
        'g'
    )
"""


class Migration(migrations.Migration):
    dependencies = [("reports", "0001_initial")]

    operations = [migrations.RunSQL(REWORD, migrations.RunSQL.noop)]
