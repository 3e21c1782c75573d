"""The score service, which gives a live game the bridge's scores over HTTP."""
