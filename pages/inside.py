"""Look inside the models: pointer, lexicon, attention and CRF."""

from legal_ner_core.web.inspection import page

page.show()
