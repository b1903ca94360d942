"""From a media file to a report. Knows nothing of Django, Celery or storage."""

import os

# Both libraries report usage to their makers unless this is set before they load.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

# Segments run side by side, one to a core, so pools inside the libraries would only fight.
ONE_THREAD_EACH = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
