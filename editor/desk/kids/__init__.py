"""The producer's Kids words: the survey, and the sheet on which they are marked."""
