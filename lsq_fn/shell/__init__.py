"""The command, which reads files and prints."""
