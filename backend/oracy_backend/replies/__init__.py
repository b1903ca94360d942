"""What learners and teachers say back to a report."""
