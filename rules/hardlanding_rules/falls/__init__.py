"""Rules added to every rule set that has a fall: pushes, traps, leaps, falling objects and shared traits."""
