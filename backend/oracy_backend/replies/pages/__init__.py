"""The list of what waits, and the parts of a report that htmx reads and sends."""
