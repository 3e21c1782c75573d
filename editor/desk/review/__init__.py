"""The editor's job: the queue, repairs, approval and rejection."""
