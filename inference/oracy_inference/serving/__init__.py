"""TorchServe handlers, their archives and the server command."""
