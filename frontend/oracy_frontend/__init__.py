"""Templates, styles and scripts. Renders a report without a database."""
