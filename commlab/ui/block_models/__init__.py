"""The Block models page."""
