"""Files become tables, tables get a layout, and their rows are gathered into employees."""
