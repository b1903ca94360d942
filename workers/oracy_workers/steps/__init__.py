"""One module for each kind of job. Every step is safe to run again."""
