"""These read only types. `drafts.check` finds the mistakes, and says where they are."""

from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from oracy_backend.library.drafts import in_words
from oracy_backend.library.filters import Only
from oracy_backend.library.selectors import Entry
from oracy_inference.feedback.checking import Mistake
from oracy_inference.feedback.templates import LONGEST
from oracy_inference.schema.report import Moment

ON_OFFER = "One of those that `library/vocabulary/` lists."


def _chosen(help_text: str = "", **options: Any) -> serializers.CharField:
    help_text = f"{ON_OFFER} {help_text}".strip()
    return serializers.CharField(required=False, help_text=help_text, **options)


def _typed(name: str, meaning: str) -> serializers.CharField:
    help_text = f"{meaning} At most {LONGEST[name]} characters."
    return serializers.CharField(
        required=False, allow_blank=True, trim_whitespace=False, help_text=help_text
    )


class TemplateFieldsSerializer(serializers.Serializer[Any]):
    kind = _chosen()
    topic = _chosen("By default, that of `on`.")
    on = _chosen()
    when = _typed("when", "The trigger. Empty for every time.")
    title = _typed("title", "The heading.")
    simple = _typed("simple", "The wording at CEFR A2.")
    text = _typed("text", "The wording at CEFR B1-B2.")
    exercise = _typed("exercise", "Something to try.")
    landmarks = _chosen()
    lane = _chosen(allow_null=True)
    weight = serializers.IntegerField(required=False, help_text="How much it matters, 1-10.")
    practise = serializers.BooleanField(required=False, help_text="Offers the sentence again.")


class RevisionSerializer(serializers.Serializer[Any]):
    revision = serializers.CharField(
        required=False, help_text="The one that you read. If it has changed, the answer is 409."
    )


class TemplateChangeSerializer(TemplateFieldsSerializer, RevisionSerializer):
    is_off = serializers.BooleanField(required=False)


class MistakeSerializer(serializers.Serializer[Any]):
    field = serializers.CharField()
    start = serializers.IntegerField(help_text="The first wrong character, from 0, in code points.")
    end = serializers.IntegerField(help_text="The character after the last wrong one.")
    message = serializers.SerializerMethodField()

    def get_message(self, mistake: Mistake) -> str:
        return in_words(mistake)


class TemplateSerializer(TemplateChangeSerializer):
    id = serializers.CharField()
    revision = serializers.CharField(help_text="Changes with any field but `is_off`.")
    is_own = serializers.BooleanField()
    original = TemplateFieldsSerializer(allow_null=True, help_text="Null unless it was changed.")
    mistakes = MistakeSerializer(many=True, help_text="With any, reports skip it.")
    disputes = serializers.IntegerField(help_text="Its moments that learners marked as not right.")


def describe(entry: Entry, disputes: dict[str, int]) -> dict[str, object]:
    return entry.fields | {
        "id": entry.id,
        "revision": entry.revision,
        "is_off": entry.is_off,
        "is_own": entry.is_own,
        "original": entry.original if entry.is_changed else None,
        "mistakes": entry.draft.mistakes,
        "disputes": disputes.get(entry.id, 0),
    }


class TemplateFilter(serializers.Serializer[Any]):
    search = serializers.CharField(required=False)
    topic = _chosen()
    kind = _chosen()
    only = serializers.ChoiceField(Only.choices, required=False)


class DraftSerializer(TemplateFieldsSerializer):
    template = serializers.CharField(
        required=False, help_text="Gives the fields that are not sent."
    )
    recording = serializers.UUIDField(required=False, help_text="By default, recent ones.")


@extend_schema_field({"type": "array", "items": {"$ref": "#/components/schemas/Moment"}})
class MomentsField(serializers.Field[list[Moment], Any, Any, Any]):
    def to_representation(self, value: list[Moment]) -> Any:
        return msgspec.to_builtins(value)


class TrialSerializer(serializers.Serializer[Any]):
    recording = serializers.UUIDField(source="recording.id")
    moments = MomentsField(help_text="Empty where it does not fire.")


class PreviewSerializer(serializers.Serializer[Any]):
    mistakes = MistakeSerializer(many=True)
    trials = TrialSerializer(many=True, help_text="Empty if there are mistakes.")


class TemplateFactSerializer(serializers.Serializer[Any]):
    sort = serializers.CharField(help_text="number, share, flag or words.")
    meaning = serializers.CharField()
    only_on = serializers.ListField(child=serializers.CharField(), help_text="Empty for any.")
    choices = serializers.ListField(child=serializers.CharField())


class TemplateFunctionSerializer(serializers.Serializer[Any]):
    example = serializers.CharField()
    meaning = serializers.CharField()


class VocabularySerializer(serializers.Serializer[Any]):
    choices = serializers.DictField(
        child=serializers.DictField(child=serializers.CharField()),
        help_text="For each field that is chosen: its values, with their meanings.",
    )
    facts = serializers.DictField(child=TemplateFactSerializer())
    functions = serializers.DictField(child=TemplateFunctionSerializer())
