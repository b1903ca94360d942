"""What the API views of every app share."""
