"""The first page: the models side by side. Start it with `streamlit run app.py`."""

from legal_ner_core.web import compare

compare.show()
