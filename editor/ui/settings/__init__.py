"""The dialogs that edit the settings."""
