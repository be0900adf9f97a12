"""A room's task: it takes commands from one queue, and decides, stores and publishes each in turn."""
