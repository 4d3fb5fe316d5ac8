"""Where each kind of cargo goes, and how it is checked, shown, corrected and saved."""
