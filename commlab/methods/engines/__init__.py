"""The compiled searches that several methods share."""
