"""From a media file to a report. Knows nothing of Django, Celery or storage."""
