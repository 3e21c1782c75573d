"""The workspace on disk: safe writes, the lock, drafts, records and settings."""
