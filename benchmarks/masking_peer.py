"""Score Presidio on the same fictional judgments as `masking.py`.

python benchmarks/masking_peer.py PYTHON [--split dev]

PYTHON is an interpreter that has presidio-analyzer and spaCy's zh_core_web_md. Presidio knows no
roles, so it masks all that it finds, of the types that the policy masks at all.
"""

import argparse
import json
import subprocess

from masking import MUST_GO, figures, marked_documents, outcome, print_table

# Presidio has no Chinese recognisers, so its patterns that need no language are added.
_PEER = """
import json, sys, tldextract
from presidio_analyzer import AnalyzerEngine, RecognizerRegistry, predefined_recognizers as known
from presidio_analyzer.nlp_engine import NlpEngineProvider

tldextract.extract = tldextract.TLDExtract(suffix_list_urls=())  # It would fetch its list.
labels = {"PERSON": "PERSON", "ORG": "ORGANIZATION", "GPE": "LOCATION", "LOC": "LOCATION",
          "FAC": "LOCATION"}
engine = NlpEngineProvider(nlp_configuration={
    "nlp_engine_name": "spacy", "models": [{"lang_code": "zh", "model_name": "zh_core_web_md"}],
    "ner_model_configuration": {"model_to_presidio_entity_mapping": labels, "labels_to_ignore": []},
}).create_engine()
registry = RecognizerRegistry(supported_languages=["zh"], recognizers=[
    known.SpacyRecognizer("zh", supported_entities=sorted({*labels.values()})),
    known.PhoneRecognizer(supported_language="zh", supported_regions=["CN"]),
    known.EmailRecognizer(supported_language="zh"),
    known.CreditCardRecognizer(supported_language="zh"),
])
analyzer = AnalyzerEngine(registry=registry, nlp_engine=engine, supported_languages=["zh"])
found = [analyzer.analyze(text, "zh") for text in json.load(sys.stdin)]
json.dump([[(r.start, r.end, r.entity_type) for r in own] for own in found], sys.stdout)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    options = parser.parse_args()
    documents = marked_documents(options.split)
    texts = json.dumps([document.text for document in documents])
    found = json.loads(
        subprocess.check_output([options.python, "-c", _PEER], input=texts, text=True)
    )
    columns = {}
    for policy, going in MUST_GO.items():
        spared = "" if "trade_name" in going else "ORGANIZATION"
        outcomes = [
            outcome(document, ((start, end) for start, end, kind in own if kind != spared), policy)
            for document, own in zip(documents, found, strict=True)
        ]
        columns[f"Presidio, {policy}"] = figures(outcomes, policy)
    print_table(columns)


if __name__ == "__main__":
    main()
