"""Templates, CSS and ES modules. Renders a report without a database."""
