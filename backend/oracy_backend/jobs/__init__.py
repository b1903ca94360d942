"""Background work, held in PostgreSQL as leased rows, so the broker may lose everything."""
