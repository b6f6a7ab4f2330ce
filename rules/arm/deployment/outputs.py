"""Works out the outputs of a deployment, and holds each against its declared type."""

from functools import partial

from rules.arm.deployment.definitions import terms_of, violations
from rules.arm.deployment.faults import OutputOfWrongType, ParameterOfWrongType
from rules.arm.deployment.frame import Frame
from rules.arm.deployment.model import Deployment
from rules.arm.deployment.origins import Evaluated
from rules.arm.deployment.placeholders import concealed
from rules.arm.deployment.revision import revised
from rules.arm.edits import Offer, replace_value
from rules.arm.expressions.values import POISON, Kind, kind_of
from rules.arm.field import Field
from rules.arm.template.model import Output


def evaluate_outputs(frame: Frame, earlier: Deployment | None) -> None:
    deployment = frame.deployment
    before = earlier.outputs if earlier and not earlier.has_troubled_outputs else {}
    mishaps = deployment.rehearsal.mishaps
    for output in deployment.template.outputs:
        _evaluate(output, frame.fork(), before.get(output.name))
    deployment.has_troubled_outputs = deployment.rehearsal.mishaps != mishaps


def _evaluate(output: Output, frame: Frame, before: Field | None) -> None:
    deployment = frame.deployment
    condition = frame.expect(output.condition, Kind.BOOL, "A condition") if output.condition else True
    if condition is False:
        return
    frame.is_doubtful = condition is not True
    if deployment.host is deployment:
        frame.reads = deployment.reads
    terms = output.terms or terms_of(output, deployment.template)
    before = None if terms.is_secret else before
    value = revised(output.form, before.value, frame) if before else output.form.evaluate(frame)
    deployment.outputs[output.name] = field = Field(value, Evaluated(output.form, frame))
    if not (before and value is before.value) and not terms.plainly_admit(value):
        _check(output, field, frame)
    if terms.is_secret:
        field.value = concealed(field.value, output.name)


def _check(output: Output, field: Field, frame: Frame) -> None:
    what = f"The output '{output.name}'"
    for violation, path in violations(field.value, output.written, frame.deployment.template, what):
        is_proved = isinstance(violation, ParameterOfWrongType) and field.at(*path).value is not None
        cure = "Change the output's 'type', or convert its value." if is_proved else violation.help
        fault = OutputOfWrongType(violation.message, cure, proved=is_proved)
        declared, actual = output.written.at("type"), kind_of(field.value)
        if is_proved and not path and declared.word in tuple(Kind) and actual is not Kind.FLOAT:
            fault.fix = Offer(f"Declare it as {actual}", partial(replace_value, declared.site, str(actual)))
        frame.record(fault.at(field.at(*path)))
        field.value = POISON
