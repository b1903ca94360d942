"""Django is set up here, so that tests can import models before any service has started."""

import os
from unittest.mock import patch

import django

# The `services` fixture fills these in.
NOT_YET = {
    "DJANGO_SETTINGS_MODULE": "oracy_backend.settings",
    "ORACY_DATABASE_URL": "postgresql:///not_yet",
    "ORACY_MIGRATION_DATABASE_URL": "postgresql:///not_yet",
}
with patch.dict(os.environ, NOT_YET):
    django.setup()
