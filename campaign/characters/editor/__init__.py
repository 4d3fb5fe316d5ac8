"""The character editor. To add a part of the sheet, write a `Section` and list it in `sheet.SECTIONS`."""
