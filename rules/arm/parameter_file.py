"""A parameter file as it is written."""

from typing import NamedTuple

from rules.arm.field import Field, Written
from rules.arm.sites import Site
from rules.documents.document import Document


class ParameterFile(NamedTuple):
    written: Field

    @classmethod
    def of(cls, document: Document) -> "ParameterFile":
        return cls(Field(document.root, Written(Site(document, ()))))

    @property
    def entries(self) -> Field:
        """The object of parameters. Azure's clients also take a file that is nothing but that object."""
        wrapped = any(not self.written.at(key).absent for key in ("parameters", "$schema", "contentVersion"))
        return self.written.at("parameters") if wrapped else self.written
