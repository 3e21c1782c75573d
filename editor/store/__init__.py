"""The workspace on disk: safe writes, format versions, and reading what people saved."""
