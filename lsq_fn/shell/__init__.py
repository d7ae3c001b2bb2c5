"""The command, which reads files and prints. Nothing below it touches the outside world."""
