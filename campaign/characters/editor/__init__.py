"""The character editor. To add to the sheet, write a `Section` and list it in `parts.PARTS`.

The one-page editor shows those in `sheet.SECTIONS`, and leaves the rest of a sheet as it is.
"""
