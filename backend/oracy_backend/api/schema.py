"""What the OpenAPI schema needs beyond the serializers."""

from typing import Any

import msgspec
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers

from oracy_inference.schema.report import Report

(REPORT_REFERENCE,), _REPORT_COMPONENTS = msgspec.json.schema_components(
    [Report], ref_template="#/components/schemas/{name}"
)


class ProblemSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    message = serializers.CharField()
    received = serializers.IntegerField(required=False, help_text="Where an upload goes on from.")

    def get_fields(self) -> dict[str, Any]:
        # Declared here, because `fields` is an attribute of every serializer.
        by_field = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))
        return {**super().get_fields(), "fields": by_field}


class ErrorSerializer(serializers.Serializer[Any]):
    error = ProblemSerializer()


class SchemaWithErrors(AutoSchema):
    def _get_response_bodies(self, direction: Any = "response") -> dict[str, Any]:
        error = OpenApiResponse(ErrorSerializer, "The request failed.")
        return {
            **super()._get_response_bodies(direction),
            "default": self._get_response_for_code(error, "default"),  # type: ignore[no-untyped-call]
        }


def add_report_components(result: dict[str, Any], **context: object) -> dict[str, Any]:
    result["components"]["schemas"].update(_REPORT_COMPONENTS)
    return result
