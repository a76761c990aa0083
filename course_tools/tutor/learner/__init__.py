"""What a learner calls and sees: checks, answer boxes, practice, review and progress."""
