from typing import Any, cast

from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.viewsets import GenericViewSet

from oracy_backend.schools.models import Person
from oracy_backend.tenancy.middleware import SchoolRequest


def validated(serializer: BaseSerializer[Any]) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def id_list(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.UUIDField(), max_length=1000, **options)


class SchoolViewSet(GenericViewSet[Any]):
    """Views only translate: access functions find objects, and services change them."""

    lookup_field = "id"
    lookup_value_converter = "uuid"

    @property
    def person(self) -> Person:
        return cast(SchoolRequest, self.request).person

    def body(self, serializer_class: type[BaseSerializer[Any]]) -> dict[str, Any]:
        is_partial = self.request.method == "PATCH"
        return validated(serializer_class(data=self.request.data, partial=is_partial))

    def query(self, serializer_class: type[BaseSerializer[Any]]) -> dict[str, Any]:
        """A filter's sources are lookups, so the result suits `QuerySet.filter`."""
        return validated(serializer_class(data=self.request.query_params))

    def show(self, instance: object, status: int = 200) -> Response:
        return Response(self.get_serializer(instance).data, status)

    def show_page(self, rows: Any) -> Response:
        page = self.paginate_queryset(rows)
        return self.get_paginated_response(self.get_serializer(page, many=True).data)
