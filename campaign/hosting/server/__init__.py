"""The running process: its threads, files, logs and faults."""
