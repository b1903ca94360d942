from typing import Any
from uuid import UUID

from django.contrib.auth import authenticate, logout, update_session_auth_hash
from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from oracy_backend.api.base import SchoolViewSet
from oracy_backend.schools import serializers, services
from oracy_backend.schools.access import access_class, access_person, classes_for, people_for
from oracy_backend.schools.models import Account
from oracy_backend.schools.search import search_people
from oracy_backend.web.sessions import bearer_token, start_token_session


class TokenViewSet(SchoolViewSet):
    serializer_class = serializers.TokenSerializer
    permission_classes = [AllowAny]

    @extend_schema(request=serializers.SignInSerializer, auth=[])
    def create(self, request: Request) -> Response:
        """Sign a script in. Send the token as `Authorization: Bearer TOKEN`."""
        account = authenticate(request, **self.body(serializers.SignInSerializer))
        if not isinstance(account, Account):
            raise AuthenticationFailed(_("The username or the password is wrong."))
        return self.show(start_token_session(account), 201)

    def destroy(self, request: Request) -> Response:
        """Sign out: the token stops working."""
        logout(request)
        return Response(status=204)


class MeViewSet(SchoolViewSet):
    serializer_class = serializers.MeSerializer

    def retrieve(self, request: Request) -> Response:
        """Who is signed in, and their school."""
        return self.show(self.person)

    @extend_schema(request=serializers.LanguageSerializer)
    def partial_update(self, request: Request) -> Response:
        """Save one's language, for pages and for the API's messages."""
        if changes := self.body(serializers.LanguageSerializer):
            services.choose_language(self.person.account, **changes)
        return self.show(self.person)

    @extend_schema(request=serializers.ChangePasswordSerializer, responses={204: None})
    def change_password(self, request: Request) -> Response:
        """Change one's own password. Every token, and every other browser, is signed out."""
        services.change_password(self.person, **self.body(serializers.ChangePasswordSerializer))
        if bearer_token(request) is None:
            update_session_auth_hash(request, self.person.account)
        return Response(status=204)


class PersonViewSet(SchoolViewSet):
    """An admin sees everyone; a teacher, their own learners; everyone, themselves."""

    serializer_class = serializers.PersonSerializer

    @extend_schema(parameters=[serializers.PeopleFilter])
    def list(self, request: Request) -> Response:
        lookups = self.query(serializers.PeopleFilter)
        if "classes" in lookups:
            access_class(self.person, lookups["classes"])
        search = lookups.pop("search", "")
        return self.show_page(search_people(people_for(self.person).filter(**lookups), search))

    def retrieve(self, request: Request, id: UUID) -> Response:
        return self.show(access_person(self.person, id))

    @extend_schema(
        request=serializers.AddPersonSerializer, responses={201: serializers.NewPersonSerializer}
    )
    def create(self, request: Request) -> Response:
        """An admin adds anyone. A teacher adds learners to their own classes."""
        fields = self.body(serializers.AddPersonSerializer)
        classes = [access_class(self.person, id) for id in fields.pop("classes", [])]
        added = services.add_person(self.person, classes=classes, **fields)
        return Response(serializers.NewPersonSerializer(added).data, 201)

    def partial_update(self, request: Request, id: UUID) -> Response:
        person = access_person(self.person, id)
        changes = self.body(serializers.PersonSerializer)
        return self.show(services.update_person(self.person, person, **changes))

    @extend_schema(request=None, responses=serializers.PasswordSerializer)
    @action(["POST"], detail=True, url_path="reset-password")
    def reset_password(self, request: Request, id: UUID) -> Response:
        """Generate a new password, and sign the person out everywhere."""
        person = access_person(self.person, id)
        return Response({"password": services.reset_password(self.person, person)})


class ClassViewSet(SchoolViewSet):
    """An admin sees every class; others see their own."""

    serializer_class = serializers.ClassSerializer

    def list(self, request: Request) -> Response:
        return self.show_page(classes_for(self.person))

    def retrieve(self, request: Request, id: UUID) -> Response:
        return self.show(access_class(self.person, id))

    @extend_schema(request=serializers.WriteClassSerializer)
    def create(self, request: Request) -> Response:
        fields = self._fields(serializers.WriteClassSerializer)
        return self.show(services.create_class(self.person, **fields), 201)

    @extend_schema(request=serializers.EditClassSerializer)
    def partial_update(self, request: Request, id: UUID) -> Response:
        """`teachers` and `learners` replace the class's own, while `add_members` and
        `remove_members` leave the others alone. Only an admin changes the teachers."""
        school_class = access_class(self.person, id)
        fields = self._fields(serializers.EditClassSerializer)
        return self.show(services.update_class(self.person, school_class, **fields))

    def destroy(self, request: Request, id: UUID) -> Response:
        """Only a class with no tasks."""
        services.delete_class(self.person, access_class(self.person, id))
        return Response(status=204)

    def _fields(self, serializer_class: type[serializers.WriteClassSerializer]) -> dict[str, Any]:
        fields = self.body(serializer_class)
        for members in fields.keys() - {"name"}:
            ids = set(fields[members])
            fields[members] = people_for(self.person).filter(id__in=ids)
            if len(fields[members]) != len(ids):
                raise Http404
        return fields
