"""The `oracy` command and the embedded services."""
