"""From a court file to a checked result."""

from legal_ner_core.web.workbench import page

page.show()
