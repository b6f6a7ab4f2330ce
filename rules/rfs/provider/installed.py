"""The file that `catalog update` writes for the provider. It holds one entry a type, and `TYPES`."""

FILE_NAME = "huawei.zip"
TYPES = "types.json"
FORMAT = 1
