"""Checks that the tests' GitHub has only the paths, keys and values that GitHub describes. It may leave keys out."""

import json
import sys
import urllib.request

description_file, site, token = sys.argv[1:]
with open(description_file) as file:
    description = json.load(file)

TYPES = {"string": str, "integer": int, "boolean": bool, "array": list, "object": dict}


def check(value, schema, where):
    while "$ref" in schema:
        schema = description["components"]["schemas"][schema["$ref"].rsplit("/", 1)[1]]
    if value is None:
        assert schema.get("nullable"), where
        return
    assert isinstance(value, TYPES[schema["type"]]), where
    assert value in schema.get("enum", [value]), where
    if isinstance(value, dict):
        for key, inner in value.items():
            check(inner, schema["properties"][key], f"{where}.{key}")
    if isinstance(value, list):
        for item in value:
            check(item, schema["items"], where)


ids = {"owner": "acme", "repo": "oven", "run_id": 4, "job_id": 31, "workflow_id": 5, "pull_number": 7}
paths = ["", "/pulls/{pull_number}", "/actions/runs", "/actions/runs/{run_id}", "/actions/runs/{run_id}/jobs"]
paths += ["/actions/jobs/{job_id}", "/actions/workflows/{workflow_id}/runs"]
opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
for path in ("/repos/{owner}/{repo}" + rest for rest in paths):
    request = urllib.request.Request(f"{site}/api/v3{path.format(**ids)}", headers={"Authorization": token})
    reply = description["paths"][path]["get"]["responses"]["200"]
    check(json.load(opener.open(request)), reply["content"]["application/json"]["schema"], path)
print(len(paths), "replies agree")
