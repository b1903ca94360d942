"""The migration operation that every table with a `school` column goes through."""

from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.backends.utils import truncate_name
from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState
from django.db.models import ForeignKey, Model

from oracy_backend.tenancy.scope import SCHOOL_SETTING

# Once a connection has had the setting, it reads as '' rather than NULL outside a scope.
IN_SCOPE = f"school_id = nullif(current_setting('{SCHOOL_SETTING}', true), '')::uuid"
MAX_NAME_LENGTH = 63


class KeepInSchool(Operation):
    """Hide a model's rows from other schools, and stop them from pointing into other schools.

    Repeat it after adding a foreign key. Pass `policy=False` only for one of `GLOBAL_TABLES`.
    """

    reversible = False

    def __init__(self, *model_names: str, policy: bool = True) -> None:
        self.model_names = model_names
        self.policy = policy

    def describe(self) -> str:
        return f"Keep {', '.join(self.model_names)} within one school"

    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        """Django's picture of the models does not change."""

    def database_forwards(
        self,
        app_label: str,
        schema_editor: BaseDatabaseSchemaEditor,
        from_state: ProjectState,
        to_state: ProjectState,
    ) -> None:
        for name in self.model_names:
            model = to_state.apps.get_model(app_label, name)
            statements = _same_school_keys(model)
            if self.policy:
                statements += _policy(model._meta.db_table)
            for statement in statements:
                schema_editor.execute(statement)


def _policy(table: str) -> list[str]:
    return [
        f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY",
        f"DROP POLICY IF EXISTS own_school ON {table}",
        f"CREATE POLICY own_school ON {table} USING ({IN_SCOPE}) WITH CHECK ({IN_SCOPE})",
    ]


def _same_school_keys(model: type[Model]) -> list[str]:
    """Foreign-key checks bypass policies, so each key gets a twin that includes the school."""
    table = model._meta.db_table
    statements = []
    for field in model._meta.fields:
        if not isinstance(field, ForeignKey) or field.name == "school":
            continue
        target = field.target_field.model._meta.db_table
        index = truncate_name(f"{target}_in_school", MAX_NAME_LENGTH)
        key = truncate_name(f"{field.column}_in_school", MAX_NAME_LENGTH)
        statements += [
            f"CREATE UNIQUE INDEX IF NOT EXISTS {index} ON {target} (school_id, id)",
            f"ALTER TABLE {table} DROP CONSTRAINT IF EXISTS {key}, ADD CONSTRAINT {key} "
            f"FOREIGN KEY (school_id, {field.column}) REFERENCES {target} (school_id, id) "
            "DEFERRABLE INITIALLY DEFERRED",
        ]
    return statements
