"""Records a batch: its messages, its letters, and the drafts that it shows to have gone out."""
