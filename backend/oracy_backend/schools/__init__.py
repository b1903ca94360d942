"""Schools, people, roles and classes."""
