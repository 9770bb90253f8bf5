"""Every family of crimes that has a table."""

from legal_ner_core.charges.driving import DrivingTable
from legal_ner_core.charges.drugs import DrugTable
from legal_ner_core.charges.family import Table
from legal_ner_core.charges.property import PropertyTable

FAMILIES: tuple[type[Table], ...] = (PropertyTable, DrugTable, DrivingTable)
FAMILY_OF = {crime: family for family in FAMILIES for crime in family.charges}
