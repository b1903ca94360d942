"""The Celery app and the analysis workflow."""
