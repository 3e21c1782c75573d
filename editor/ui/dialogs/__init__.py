"""The dialogs. Each is opened with `ask`, and none blocks the event loop."""
