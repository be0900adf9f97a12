"""The server's own players, and the processes in which they think."""
