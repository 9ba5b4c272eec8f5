import json


def load(name):
    with open(name, encoding="utf-8") as file:
        return json.load(file)


report = load("report.json")
size, access = report["findings"]
assert report["version"] == 1
assert (size["check"], size["severity"]) == ("cuda-missing-sizeof", "warning")
assert [size["location"][key] for key in ("file", "line", "column")] == ["src/a b.cpp", 6, 18]
assert "sizeof" in size["fix"][0]["text"]
assert access["fix"] == [] and any(note["fix"] for note in access["notes"])
assert "missing.cu" in report["problems"][0]["message"]
assert report["summary"]["filesAnalysed"] == 1

before, after, failed = (load(f"{name}.sarif")["runs"][0] for name in ("before", "after", "failed"))
rules = {rule["id"]: rule for rule in before["tool"]["driver"]["rules"]}
assert len(before["results"]) == len(after["results"]) == 2
for old, new in zip(before["results"], after["results"]):
    old_place, new_place = (result["locations"][0]["physicalLocation"] for result in (old, new))
    assert old_place["artifactLocation"]["uri"] == "src/a%20b.cpp"
    assert old_place["region"]["startLine"] + 1 == new_place["region"]["startLine"]
    assert old["partialFingerprints"] == new["partialFingerprints"]
    assert old["fixes"][0]["artifactChanges"][0]["replacements"]
    assert rules[old["ruleId"]]["help"]["markdown"].startswith("# " + old["ruleId"])
assert before["results"][1]["relatedLocations"][0]["message"]["text"]
assert before["results"][1]["message"]["text"].endswith(
    f"]({before['results'][1]['relatedLocations'][-1]['id']})"
)
assert before["results"][1]["partialFingerprints"]["primaryLocationLineHash"]
assert before["invocations"][0]["executionSuccessful"]
assert not failed["invocations"][0]["executionSuccessful"]
