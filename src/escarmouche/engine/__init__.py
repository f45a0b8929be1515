"""What both rule sets run on: a fight's state, steps, commands, facts, and the loop."""
