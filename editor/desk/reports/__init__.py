"""What players report: which puzzle they mean, what they were served, and sheets of reports."""
