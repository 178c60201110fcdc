"""One module for each network format. Each has `parse(text, reading) -> Draft`."""
