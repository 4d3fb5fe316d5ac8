"""Where each kind of file's contents go, and how they are checked, shown, corrected and saved."""
