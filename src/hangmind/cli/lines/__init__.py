"""Line mode: the whole game in plain lines, for pipes, logs and screen readers."""
