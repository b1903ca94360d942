"""The networks behind the speech scores."""
