"""The Django project: tenancy, tasks, recordings, reports, and their API."""
