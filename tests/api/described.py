"""Holds traffic to the served descriptions, and more strictly than they ask: an undescribed field fails."""

import json
import re
from functools import cache

import jsonschema_rs
from jsonschema import Draft202012Validator

ROOMS_OWN = {"seq", "seat", "timeout", "sat_in", "game_fields", "log_line"}
# Games add fields of their own to these.
OPEN = {"GameDetails", "Hint"}


def closed(schema):
    if isinstance(schema, list):
        return [closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    inner = {key: closed(value) for key, value in schema.items()}
    is_record = inner.get("type") == "object" and "properties" in inner
    return {"additionalProperties": False} | inner if is_record and inner.get("title") not in OPEN else inner


class Described:
    def __init__(self, openapi, asyncapi):
        self.openapi, self.asyncapi = openapi, asyncapi
        self.operations = {
            (method.upper(), path): operation
            for path, methods in openapi["paths"].items()
            for method, operation in methods.items()
        }
        self._components = closed({"components": openapi["components"]})
        self._frame_validator = cache(self._frame_validator)

    def operation_of(self, request):
        fitting = [
            (method, path)
            for method, path in self.operations
            if method == request.method and re.fullmatch(re.sub(r"{\w+}", "[^/]+", path), request.url.path)
        ]
        return min(fitting, key=lambda each: each[1].count("{"))

    def check_reply(self, response):
        operation = self.operations[self.operation_of(response.request)]
        described = operation["responses"].get(str(response.status_code))
        assert described, f"{response.request} is not described as answering {response.status_code}."
        media_type = response.headers["Content-Type"].partition(";")[0]
        schema = described["content"][media_type]["schema"]
        if media_type == "text/event-stream":
            events = {each["properties"]["event"]["const"]: each["properties"] for each in schema["oneOf"]}
            for block in response.text.removesuffix("\n\n").split("\n\n"):
                name, data = re.fullmatch(r"event: (\w+)\ndata: (.*)", block).groups()
                self.check(json.loads(data), events[name]["data"]["contentSchema"])
        else:
            self.check(response.json() if media_type == "application/json" else response.text, schema)
        if response.is_error:
            assert response.json()["error"]["code"] in described["x-error-codes"], response.request
            return
        assert set(response.request.url.params) <= {each["name"] for each in operation["parameters"]}
        if body := operation.get("requestBody", {}).get("content", {}).get("application/json"):
            self.check(json.loads(response.request.content), body["schema"])

    def check(self, value, schema):
        Draft202012Validator(schema | self._components).validate(value)

    def frame_types(self, action):
        [operation] = [each for each in self.asyncapi["operations"].values() if each["action"] == action]
        return {message["$ref"].rpartition("/")[2] for message in operation["messages"]}

    def check_frame(self, frame, action="send"):
        self._frame_validator(frame["type"], action).validate(frame)

    def _frame_validator(self, kind, action):
        """Whole games are too many frames for the validator that is written in Python."""
        assert kind in self.frame_types(action)
        payload = self.asyncapi["channels"]["room"]["messages"][kind]["payload"]
        return jsonschema_rs.Draft7Validator(
            closed({"allOf": [payload], "components": self.asyncapi["components"]})
        )


class DescribedGame:
    def __init__(self, details):
        parts = ("view", "private", "events", "moves")
        self.view, self.private, self.events, self.moves = (
            jsonschema_rs.Draft202012Validator(closed(details[part])) for part in parts
        )

    def check_state(self, fields):
        """A state, or the part of one that an update has."""
        for name, validator in [("view", self.view), ("private", self.private)]:
            if fields.get(name) is not None:
                validator.validate(fields[name])
        for move in [*fields.get("legal", ()), *(each["move"] for each in fields.get("ranges", ()))]:
            self.moves.validate(move)

    def check_event(self, event):
        self.events.validate({name: value for name, value in event.items() if name not in ROOMS_OWN})
