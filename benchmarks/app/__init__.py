"""Times the app in Chromium, and the command: `python -m benchmarks.app`."""
