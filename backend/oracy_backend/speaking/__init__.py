"""Speaking sessions, recordings, uploads and their sockets."""
