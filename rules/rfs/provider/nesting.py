"""JSON writes a nested block like any object. A schema tells the two apart."""

from collections.abc import Iterable
from dataclasses import replace

from rules.rfs.hcl.json_syntax import as_blocks
from rules.rfs.hcl.syntax import Attribute, Block, Body, Literal
from rules.rfs.provider.schemas import Schema


class ObjectBlock(Block):
    """A block that was written as a JSON object."""


def with_blocks(attributes: Iterable[Attribute], blocks: Iterable[Block], schema: Schema) -> Body:
    """The body as native syntax would have it."""
    body = Body([], [_filled(block, schema) for block in blocks])
    for each in attributes:
        member = schema.members.get(each.name)
        if each.name == "dynamic" and (labelled := as_blocks(each)) is not None:
            labels = (label for holder in labelled for label in holder.body.attributes)
            body.blocks += [_filled(_dynamic(block), schema) for label in labels for block in as_blocks(label) or ()]
        elif member is None or member.kind != "block":
            body.attributes.append(each)
        elif (found := as_blocks(each)) is not None:
            body.blocks += [_filled(ObjectBlock(one.type, (), one.body, one.location), schema) for one in found]
        elif not (isinstance(each.expression, Literal) and each.expression.value is None):
            body.attributes.append(each)
    return body


def _dynamic(labelled: Block) -> Block:
    written = labelled.body.attributes
    contents = [block for each in written if each.name == "content" for block in as_blocks(each) or ()]
    body = Body([each for each in written if each.name != "content"], contents)
    return Block("dynamic", (labelled.type,), body, labelled.location)


def _filled(block: Block, outer: Schema) -> Block:
    is_dynamic = block.type == "dynamic" and block.labels
    member = outer.members.get(block.labels[0] if is_dynamic else block.type)
    if member is None or member.block is None:
        return block
    if not is_dynamic:
        return replace(block, body=with_blocks(block.body.attributes, block.body.blocks, member.block))
    contents = [
        replace(each, body=with_blocks(each.body.attributes, each.body.blocks, member.block))
        for each in block.body.blocks
    ]
    return replace(block, body=Body(block.body.attributes, contents))
