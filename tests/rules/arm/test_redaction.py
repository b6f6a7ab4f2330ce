import json

import pytest

from rules.arm.redaction import redacted_text
from rules.core.source import MemorySource

SCHEMA = "https://schema.management.azure.com/schemas/2019-04-01/deployment{}.json#"
SECURE = {"login": {"type": "secureString"}}


def template(**sections):
    return json.dumps({"$schema": SCHEMA.format("Template"), "resources": [], **sections}, indent=2)


def deployment(**properties):
    given = {"login": {"value": "hunter2"}, "size": {"value": "large"}}
    return {"resources": [{"properties": {"parameters": given, **properties}}]}


def shown(text, path="x.json", **others):
    files = {f"{name}.json": content for name, content in others.items()}
    return redacted_text(MemorySource(files | {path: text}), path)


@pytest.mark.parametrize(
    "sections",
    [
        {"parameters": {"login": {"defaultValue": "hunter2", "type": "secureString"}, "b": {"defaultValue": "large"}}},
        {"parameters": {"login": {"type": "secureObject", "defaultValue": {"a": ["hunter2"]}}}},
        {"definitions": SECURE, "parameters": {"a": {"$ref": "#/definitions/login", "defaultValue": "hunter2"}}},
        {"variables": {"adminPassword": "hunter2", "secretName": "large"}},
        {"variables": {"adminPassword": "['hunter2']"}},
        {"variables": {"adminPassword": "[concat('hunter2', uniqueString(variables('a')['b'], 'c'), 'hunter2')]"}},
        {"variables": {"password": "[if(equals(parameters('a'), 'b'), 'hunter2', concat('Server=', variables('c')))]"}},
        {"variables": {"a": "[concat('Server=b;Password=hunter2;', 'c')]"}},
        {"variables": {"settings": [{"name": "DB_PASSWORD", "value": "hunter2"}, {"name": "a", "value": "large"}]}},
        {"resources": [{"type": "Microsoft.KeyVault/vaults/secrets", "properties": {"value": "hunter2"}}]},
        {"resources": [{"properties": {"protectedSettings": {"commandToExecute": "hunter2"}}}]},
        deployment(template={"parameters": SECURE}),
        deployment(templateLink={"relativePath": "child.json"}),
    ],
)
def test_only_the_secret_is_masked(sections):
    text = template(**sections)
    assert shown(text, child=template(parameters=SECURE)) == text.replace("hunter2", "*******")


@pytest.mark.parametrize("value", ["", "GEN-PASSWORD", "GET-PREREQ-admin-key", "[parameters('a')]", "[newGuid()]"])
def test_what_is_no_secret_stays_readable(value):
    text = template(parameters={"adminPassword": {"type": "securestring", "defaultValue": value}})
    assert shown(text) == text


@pytest.mark.parametrize("resources", ["[]", "#{resources}#"])
def test_a_parameter_file_follows_its_template(resources):
    given = {"login": {"value": "hunter2"}, "size": {"value": "large"}}
    text = json.dumps({"$schema": SCHEMA.format("Parameters"), "parameters": given}, indent=2)
    paired = template(parameters=SECURE).replace("[]", resources)
    assert shown(text, "x.parameters.json", x=paired) == text.replace("hunter2", "*******")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"hunter2"', '"hunter2'),
        ('"hunter2"', "hunter2"),
        ('"hunter2"', '"a"hunter2"'),
        ('"hunter2"', "\u201chunter2\u201d"),
        ('"hunter2",', '"hunter2",\n"defaultValue": "",'),
        ('"defaultValue"', '// "defaultValue"'),
        ('"defaultValue":', '"defaultValue"'),
        ('"defaultValue"', '\n<<<<<<< a\n"defaultValue": "b",\n=======\n"defaultValue"'),
        ("[]", "#{resources}#"),
        ('"hunter2"', '{\n         "a": #{b}#,\n         "c": "hunter2"\n      }'),
    ],
)
def test_broken_and_hidden_text_is_masked_in_place(old, new):
    text = template(parameters={"login": {"defaultValue": "hunter2", "type": "securestring"}}).replace(old, new)
    result = shown(text)
    assert "hunter2" not in result
    assert [len(line) for line in result.split("\n")] == [len(line) for line in text.split("\n")]


def test_an_unreadable_file_shows_nothing():
    assert redacted_text(MemorySource({}), "x.json") == ""


def test_a_variable_that_a_password_is_taken_from_is_a_secret():
    text = """{"variables": {"thing": "hunter2", "size": "large"},
               "resources": [{"properties": {"adminPassword": "[variables('thing')]"}}]}"""
    assert redacted_text(MemorySource({"a.json": text}), "a.json") == text.replace("hunter2", "*******")


@pytest.mark.parametrize("name", ["secret", "sec_ret", "db.pass-word", "x" * 200 + "Password"])
def test_a_secret_in_a_comment_is_masked_however_its_name_is_spelt(name):
    text = f'{{\n  // "{name}": "hunter2xyz",\n  "a": 1\n}}'
    assert redacted_text(MemorySource({"a.json": text}), "a.json") == text.replace("hunter2xyz", "*" * 10)
