"""A learner's reports over time, and the PDFs for parents. Nothing here needs a database."""
