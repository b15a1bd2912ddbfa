"""What a service tells of itself: logs, traces, metrics and probes."""
