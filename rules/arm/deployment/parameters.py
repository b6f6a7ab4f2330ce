"""Gives each parameter its value: from the caller or the parameter file, else its default, else an unknown."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from rules.arm.deployment.definitions import (
    Definition,
    allowed_values,
    declared_kind,
    definition_of,
    is_secure,
    plainly_fits,
    violations,
)
from rules.arm.deployment.faults import ExpressionInParameterFile, ParameterMissing, ParameterNotDeclared
from rules.arm.deployment.links import ARTIFACTS, staging_url
from rules.arm.deployment.placeholders import concealed, is_fill_in, is_pipeline_token, stand_in, with_strings_replaced
from rules.arm.edits import Offer, rename_key, replace_value
from rules.arm.expressions.faults import WrongType
from rules.arm.expressions.nodes import Call, Named
from rules.arm.expressions.parser import is_expression, parse
from rules.arm.expressions.values import POISON, Kind, Value, derive, free_input, kind_of, may_be
from rules.arm.field import Field
from rules.arm.template.forms import Constant
from rules.arm.template.model import Parameter
from rules.core.secrets import looks_secret
from rules.core.wording import closest, did_you_mean, quoted

if TYPE_CHECKING:
    from rules.arm.deployment.frame import Frame

_MOST_SPARE_TOLD_SINGLY = 4


@dataclass(slots=True)
class Binding:
    value: Value
    source: Field | None = None
    label: str = ""
    """What the source is to the parameter, for a related place."""
    is_default: bool = False
    is_secret: bool = False


class Arguments:
    """What one deployment is handed."""

    def __init__(self, frame: Frame, entries: Field | None) -> None:
        """`entries` is the `parameters` object of the caller or of the parameter file."""
        self._frame = frame
        self._deployment = deployment = frame.deployment
        self._template = deployment.template
        self._scenario = deployment.rehearsal.scenario
        self._entries = entries
        self._given = {name.lower(): entry for name, entry in entries.members()} if entries else {}
        self._missing: list[Parameter] = []

    def bind(self, parameter: Parameter) -> Binding:
        rehearsal, scenario, key = self._deployment.rehearsal, self._scenario, parameter.name.lower()
        memo, is_chosen = rehearsal.memo, scenario.choice is not None and scenario.choice[0] == key
        is_computed = key not in self._given and not isinstance(parameter.default, Constant | None)
        if memo is None or self._deployment.caller or is_chosen or is_computed:
            return self._bound(parameter)
        # A value from outside rests on nothing but the scenario.
        setting = (parameter, id(scenario.file), key in scenario.unknown, key in scenario.softened)
        if kept := memo.recall(setting):
            binding: Binding = kept[0]
            self._missing += kept[1]
            rehearsal.soft |= kept[2]
            return binding
        mishaps, missing = rehearsal.mishaps, len(self._missing)
        binding = self._bound(parameter)
        if rehearsal.mishaps == mishaps:
            soft = {key: rehearsal.soft[key]} if key in rehearsal.soft else {}
            memo.keep(setting, (binding, self._missing[missing:], soft), scenario.file)
        return binding

    def _bound(self, parameter: Parameter) -> Binding:
        definition = definition_of(parameter.written.value, self._template)
        is_secret = is_secure(definition) or (looks_secret(parameter.name) and not allowed_values(definition))
        is_root = self._deployment.caller is None
        binding = self._from_outside(parameter, definition) if is_root else self._from_caller(parameter, definition)
        if (source := binding.source) and not plainly_fits(binding.value, definition):
            what = f"The parameter '{parameter.name}'"
            for fault, path in violations(binding.value, parameter.written, self._template, what, hide=is_secret):
                declared = [] if binding.is_default else [(parameter.written.site.its_key(), "declared here")]
                if not is_secret and not path:
                    fault.fix = _respelling(source, definition)
                self._frame.record(fault.at(source.at(*path), *declared))
                binding.value = POISON
        if is_secret and parameter.name.lower() != ARTIFACTS:
            binding.value, binding.is_secret = self._concealed(binding.value, parameter), True
        return binding

    def _concealed(self, value: Value, parameter: Parameter) -> Value:
        memo, key = self._deployment.rehearsal.memo, (parameter, id(value))
        if memo is None:
            return concealed(value, parameter.name)
        return memo.recall(key) or memo.keep(key, concealed(value, parameter.name), value)

    def report_mismatches(self) -> None:
        """Call once all are bound. A misspelt name is one cause, not a spare value and a missing one."""
        if self._entries is None:
            return
        declared, caller = self._template.parameters, self._deployment.caller
        if not self._missing and self._given.keys() <= declared.keys():
            return
        missing = {parameter.name: parameter for parameter in self._missing}
        spare = {name: entry for name, entry in self._entries.members() if name.lower() not in declared}
        whose = f"The template of {caller}" if caller else "The template"
        section = self._template.written.at("parameters"), "the template's parameters"
        if len(spare) > _MOST_SPARE_TOLD_SINGLY:
            cure = "Check that this is the right template. If it is, remove them, or declare them there."
            fault = ParameterNotDeclared(f"{whose} declares none of the parameters {quoted(spare)}.", cure)
            others = [(entry.site.its_key(), "not declared") for entry in spare.values()]
            self._frame.record(fault.at(self._entries.site, section, *others[:20]))
        else:
            unfilled = [each.name for key, each in declared.items() if key not in self._given]
            for name, entry in spare.items():
                missing.pop(closest(name, missing) or "", None)
                cure = did_you_mean(name, unfilled, "Remove it, or declare it in the template.")
                fault = ParameterNotDeclared(f"{whose} declares no parameter '{name}'.", cure, symbol=name.lower())
                if meant := closest(name, unfilled):
                    fault.fix = Offer(f"Rename it to '{meant}'", partial(rename_key, entry.site, meant))
                self._frame.record(fault.at(entry.site.its_key(), section))
        if missing:
            self._report_missing(list(missing.values()), self._entries)

    def _report_missing(self, missing: list[Parameter], entries: Field) -> None:
        caller = self._deployment.caller
        names = quoted(parameter.name for parameter in missing)
        message = (
            f"{f'The nested {caller}' if caller else 'The parameter file'} gives no value for the required "
            f"parameter{'s' if len(missing) > 1 else ''} {names}."
        )
        is_sure = any(
            "defaultvalue" not in definition_of(each.written.value, self._template)
            and each.name.lower() not in self._given
            for each in missing
        )
        cure = "Add a value here, or give the parameter a defaultValue."
        fault = ParameterMissing(message, cure, proved=caller is not None and is_sure)
        declarations = [(each.written.site.its_key(), "declared here without a default") for each in missing[:5]]
        self._frame.record(fault.at(entries.site, *declarations))

    def _from_caller(self, parameter: Parameter, definition: Definition) -> Binding:
        entries, entry = self._entries, self._given.get(parameter.name.lower())
        if entry and type(entry.value) is dict and not (value := entry.at("value")).absent:
            return Binding(value.value, value, f"'{parameter.name}' is passed here")
        if entry is None and (entries is None or entries.unknown):
            entry = Field(derive("parameters", (self._deployment.serial,), Kind.ANY), parameter.written)
        if entry is None or (type(entry.value) is dict and entry.at("value").absent and entry.at("reference").absent):
            is_malformed = entry is not None and bool(entry.value) and entry.at("value").value is not None
            return Binding(POISON) if is_malformed else self._fallback(parameter, definition, POISON)
        if not may_be(entry.value, Kind.OBJECT):
            if type(written := entry.site.written) is str and is_expression(written):
                message = (
                    f"'{parameter.name}' is passed as {kind_of(entry.value).noun}, not as an object with a 'value'."
                )
                self._frame.record(WrongType(message, 'Write {"value": …} around it.').at(entry))
            return Binding(POISON)
        kind = Kind.ANY if definition.get("nullable") else declared_kind(definition)
        return Binding(derive("argument", (entry.value, parameter.name), kind, label=parameter.name))

    def _from_outside(self, parameter: Parameter, definition: Definition) -> Binding:
        key, scenario = parameter.name.lower(), self._scenario
        if scenario.choice and scenario.choice[0] == key:
            return Binding(scenario.choice[1])
        entry = self._given.get(key)
        given = entry.at("value") if entry else None
        if key in scenario.unknown or (entry and given and given.absent and given.value is not None):
            return Binding(_any_value(parameter, definition))
        if given and not given.absent:
            binding = Binding(given.value, given, f"'{parameter.name}' is set here")
            if type(given.value) is str and _is_call(given.value):
                self._report_expression(parameter, given)
                return Binding(_any_value(parameter, definition))
        elif key == ARTIFACTS and not (parameter.default and parameter.written.at("defaultValue").value):
            return Binding(staging_url(self._template.site.document.path))
        else:
            binding = self._fallback(
                parameter, definition, None if parameter.default else _any_value(parameter, definition)
            )
            if not isinstance(parameter.default, Constant) and binding.value is not None:
                return binding
        return self._with_unknowns(binding, parameter, definition)

    def _fallback(self, parameter: Parameter, definition: Definition, otherwise: Value) -> Binding:
        if parameter.default:
            default = self._frame.fork().field(parameter.default)
            return Binding(default.value, default, f"the default of '{parameter.name}'", is_default=True)
        if definition.get("nullable") is True:
            return Binding(None)
        # Deployment scripts stage the artifacts and supply these two themselves.
        if self._deployment.caller or not parameter.name.lower().startswith(ARTIFACTS):
            self._missing.append(parameter)
        return Binding(otherwise)

    def _with_unknowns(self, binding: Binding, parameter: Parameter, definition: Definition) -> Binding:
        """Replaces placeholders, and fill-ins where the scenario says so. Notes which parameters have any."""
        key, value = parameter.name.lower(), binding.value
        is_softened = key in self._scenario.softened
        rehearsal = self._deployment.rehearsal
        if value is None or value == [] or value == {}:
            rehearsal.soft[key] = None
            return Binding(_any_value(parameter, definition)) if is_softened else binding

        def symbolic(text: Value, label: str) -> Value:
            if is_pipeline_token(text):
                rehearsal.soft.setdefault(key, None)
                kind = declared_kind(definition) if text is value else Kind.ANY
                return stand_in(text, label, kind, with_length=not is_softened)
            repeats_name = text is value and not binding.is_default and text.lower() == key
            if not (repeats_name or is_fill_in(text)) or _is_meant_as_choice(text, definition):
                return text
            rehearsal.soft[key] = binding.source if key in self._given else None
            if not is_softened:
                return text
            return _any_value(parameter, definition) if text is value else free_input(label, Kind.ANY)

        binding.value = with_strings_replaced(value, parameter.name, symbolic)
        return binding

    def _report_expression(self, parameter: Parameter, given: Field) -> None:
        message = (
            f"The value of '{parameter.name}' is an expression, but Azure passes on a parameter file's text as it is."
        )
        cure = "Write the value out, or move the expression into the parameter's defaultValue."
        self._frame.record(ExpressionInParameterFile(message, cure, proved=False).at(given))


def _respelling(given: Field, definition: Definition) -> Offer | None:
    """For a value that is written out, and wrong only in its quotes or its letter case."""
    kind = declared_kind(definition)
    meant: Value = next((each for each in allowed_values(definition) if str(each).lower() == given.word), None)
    if kind is Kind.INT or kind is Kind.BOOL:
        meant = given.number if kind is Kind.INT else given.flag
    elif kind is Kind.STRING and type(given.value) is int:
        meant = str(given.value)
    if meant is None or meant == given.value or given.site.written != given.value:
        return None
    return Offer(f"Write {json.dumps(meant)}", partial(replace_value, given.site, meant))


def _is_meant_as_choice(text: str, definition: Definition) -> bool:
    choices = [each for each in allowed_values(definition) if type(each) is str]
    return text in choices or (bool(text) and closest(text, choices) is not None)


def _is_call(text: str) -> bool:
    if not is_expression(text):
        return False
    expression = parse(text)
    return isinstance(expression.root, Call | Named) or bool(expression.calls or expression.names)


def _any_value(parameter: Parameter, definition: Definition) -> Value:
    """All that the declaration says of a value that nobody gave."""
    kind = declared_kind(definition)
    if definition.get("nullable") is True:
        return free_input(parameter.name, Kind.ANY)
    options = () if kind is Kind.ARRAY else tuple(allowed_values(definition))
    if len(options) == 1:
        return options[0]
    unknown = free_input(parameter.name, kind)
    if kind is Kind.STRING and options and all(type(option) is str for option in options):
        unknown.options = options
        unknown.min_length, unknown.max_length = min(map(len, options)), max(map(len, options))
    elif kind in (Kind.STRING, Kind.ARRAY):
        least, most = definition.get("minlength"), definition.get("maxlength")
        unknown.min_length = max(least, 0) if type(least) is int else 0
        unknown.max_length = max(most, unknown.min_length) if type(most) is int else None
    return unknown
