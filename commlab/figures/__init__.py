"""Scenes, charts and documents. Nothing here knows Streamlit."""
