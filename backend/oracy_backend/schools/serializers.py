from typing import Any

from django.conf import settings
from rest_framework import serializers

from oracy_backend.api.base import id_list
from oracy_backend.schools.models import Person, Role, School, SchoolClass


class SchoolSerializer(serializers.ModelSerializer[School]):
    country = serializers.CharField(help_text="ISO 3166-1 alpha-2.")
    time_zone = serializers.CharField(help_text="An IANA name.")

    class Meta:
        model = School
        fields = [
            "id",
            "name",
            "country",
            "time_zone",
            "is_sample",
            "may_infer_emotion",
            "infers_emotion",
        ]


class PersonSerializer(serializers.ModelSerializer[Person]):
    sign_in_name = serializers.CharField()
    is_active = serializers.BooleanField()

    class Meta:
        model = Person
        fields = ["id", "role", "given_name", "family_name", "sign_in_name", "is_active"]


class LanguageSerializer(serializers.Serializer[Any]):
    language = serializers.ChoiceField(
        settings.LANGUAGES, allow_blank=True, help_text="Blank follows `Accept-Language`."
    )


class MeSerializer(PersonSerializer):
    school = SchoolSerializer()
    language = serializers.CharField(source="account.language")

    class Meta(PersonSerializer.Meta):
        fields = [*PersonSerializer.Meta.fields, "school", "language"]


class PersonNameSerializer(serializers.ModelSerializer[Person]):
    class Meta:
        model = Person
        fields = ["id", "given_name", "family_name"]


class AddPersonSerializer(serializers.ModelSerializer[Person]):
    sign_in_name = serializers.CharField(
        required=False, allow_blank=True, help_text="Generated when left out."
    )
    classes = id_list(required=False)

    class Meta:
        model = Person
        fields = ["role", "given_name", "family_name", "sign_in_name", "classes"]


class PasswordSerializer(serializers.Serializer[Any]):
    password = serializers.CharField(help_text="Shown only this once.")


class NewPersonSerializer(PasswordSerializer):
    person = PersonSerializer()


class PeopleFilter(serializers.Serializer[Any]):
    role = serializers.ChoiceField(Role.choices, required=False)
    school_class = serializers.UUIDField(source="classes", required=False)
    search = serializers.CharField(
        required=False, allow_blank=True, help_text="Words from a name or a username."
    )


class ChangePasswordSerializer(serializers.Serializer[Any]):
    old_password = serializers.CharField(trim_whitespace=False)
    new_password = serializers.CharField(trim_whitespace=False, max_length=1000)


class SignInSerializer(serializers.Serializer[Any]):
    sign_in_name = serializers.CharField(max_length=100)
    password = serializers.CharField(trim_whitespace=False)


class TokenSerializer(serializers.Serializer[Any]):
    token = serializers.CharField(source="session_key")
    expires_at = serializers.DateTimeField(source="get_expiry_date")


class ClassSerializer(serializers.ModelSerializer[SchoolClass]):
    teachers = PersonNameSerializer(many=True)
    learners = PersonNameSerializer(many=True, help_text="A learner sees only themselves.")

    class Meta:
        model = SchoolClass
        fields = ["id", "name", "teachers", "learners"]


class WriteClassSerializer(serializers.ModelSerializer[SchoolClass]):
    teachers = id_list(required=False)
    learners = id_list(required=False)

    class Meta:
        model = SchoolClass
        fields = ["name", "teachers", "learners"]


class EditClassSerializer(WriteClassSerializer):
    add_members = id_list(required=False)
    remove_members = id_list(required=False)

    class Meta(WriteClassSerializer.Meta):
        fields = [*WriteClassSerializer.Meta.fields, "add_members", "remove_members"]
