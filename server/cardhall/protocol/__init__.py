"""The messages and their two encodings, shared by the server and the client."""
