"""`python -m legal_ner_core` is `legal-ner`."""

import sys

from legal_ner_core.cli import main

sys.exit(main())
