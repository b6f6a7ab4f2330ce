"""Values that a deployment is handed and does not declare, and required ones that it is not handed."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rules.arm.deployment.definitions import definition_of
from rules.arm.deployment.faults import ParameterMissing, ParameterNotDeclared
from rules.arm.edits import Offer, rename_key
from rules.arm.field import Field
from rules.arm.template.model import Parameter
from rules.core.wording import closest, did_you_mean, quoted

if TYPE_CHECKING:
    from rules.arm.deployment.frame import Frame

_MOST_SPARE_TOLD_SINGLY = 4


def report_mismatches(frame: Frame, entries: Field, lacking: list[Parameter]) -> None:
    """A misspelt name is one cause, not a spare value and a missing one."""
    template, caller = frame.deployment.template, frame.deployment.caller
    given = {name.lower() for name, _ in entries.members()}
    missing = {parameter.name: parameter for parameter in lacking}
    spare = {name: entry for name, entry in entries.members() if name.lower() not in template.parameters}
    whose = f"The template of {caller}" if caller else "The template"
    section = template.written.at("parameters"), "the template's parameters"
    if len(spare) > _MOST_SPARE_TOLD_SINGLY:
        cure = "Check that this is the right template. If it is, remove them, or declare them there."
        fault = ParameterNotDeclared(f"{whose} declares none of the parameters {quoted(spare)}.", cure)
        others = [(entry.site.its_key(), "not declared") for entry in spare.values()]
        frame.record(fault.at(entries.site, section, *others[:20]))
    else:
        unfilled = [each.name for key, each in template.parameters.items() if key not in given]
        for name, entry in spare.items():
            missing.pop(closest(name, missing) or "", None)
            cure = did_you_mean(name, unfilled, "Remove it, or declare it in the template.")
            fault = ParameterNotDeclared(f"{whose} declares no parameter '{name}'.", cure, symbol=name.lower())
            if meant := closest(name, unfilled):
                fault.fix = Offer(f"Rename it to '{meant}'", partial(rename_key, entry.site, meant))
            frame.record(fault.at(entry.site.its_key(), section))
    if missing:
        _report_missing(frame, entries, list(missing.values()), given)


def _report_missing(frame: Frame, entries: Field, missing: list[Parameter], given: set[str]) -> None:
    template, caller = frame.deployment.template, frame.deployment.caller
    names = quoted(parameter.name for parameter in missing)
    message = (
        f"{f'The nested {caller}' if caller else 'The parameter file'} gives no value for the required "
        f"parameter{'s' if len(missing) > 1 else ''} {names}."
    )
    is_sure = any(
        "defaultvalue" not in definition_of(each.written.value, template) and each.key not in given for each in missing
    )
    cure = "Add a value here, or give the parameter a defaultValue."
    fault = ParameterMissing(message, cure, proved=caller is not None and is_sure)
    declarations = [(each.written.site.its_key(), "declared here without a default") for each in missing[:5]]
    frame.record(fault.at(entries.site, *declarations))
