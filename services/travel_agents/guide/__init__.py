"""travel-guide: arranges the research under a guide's headings."""
