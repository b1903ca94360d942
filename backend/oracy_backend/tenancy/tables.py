"""The only tables without row-level security, each with the reason."""

GLOBAL_TABLES = {
    "schools_school": "the tenants themselves",
    "schools_account": "credentials, read before the school is known",
    "schools_setuplink": "used before any school exists",
    "django_session": "sign-ins, read before the school is known",
    "jobs_job": "ids only, shared out between schools",
    "jobs_turn": "whose job goes next",
    "django_migrations": "Django's own; nothing of any school",
    "django_content_type": "Django's own; nothing of any school",
    "auth_permission": "Django's own; unused",
    "auth_group": "Django's own; unused",
    "auth_group_permissions": "Django's own; unused",
}
