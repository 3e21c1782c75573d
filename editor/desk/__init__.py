"""What people do at the desk. The window and the commands both call these operations."""
