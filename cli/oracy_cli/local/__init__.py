"""The pipeline in one process, for `oracy analyze`."""
