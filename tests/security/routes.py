"""Every route, and who may reach it. Objects in an address are those of `school.learner`.

Each method of a route lists the people of that school who get past its access checks.
"""

EVERYONE = {"admin", "teacher", "learner", "classmate", "other_teacher", "other_learner"}
STAFF = {"admin", "teacher", "other_teacher"}
THE_CLASS = {"admin", "teacher", "learner", "classmate"}
ITS_STAFF = {"admin", "teacher"}
LEARNER_AND_STAFF = {"admin", "teacher", "learner"}
LEARNER = {"learner"}

PUBLIC = {
    "health",
    "plotly-script",
    "language",
    "sign-in",
    "sign-out",
    "setup",
    "api:schema",
    "api:token",
    "api:unknown",
}

# Routes that name no object, or only a shipped template: anyone else who is signed in gets 403.
GENERAL = {
    "home": {"GET": EVERYONE},
    "password": {"GET": EVERYONE, "POST": EVERYONE},
    "school": {"GET": {"admin"}, "POST": {"admin"}},
    "emotion-policy": {"GET": {"admin"}, "POST": {"admin"}},
    "turn-emotion-off": {"GET": {"admin"}, "POST": {"admin"}},
    "agreement": {"GET": STAFF},
    "people": {"GET": STAFF},
    "add-person": {"GET": STAFF, "POST": STAFF},
    "add-class": {"GET": STAFF, "POST": STAFF},
    "api:me": {"GET": EVERYONE, "PATCH": EVERYONE},
    "api:my-password": {"POST": EVERYONE},
    "api:emotion-policy": {"PUT": {"admin"}, "DELETE": {"admin"}},
    "api:agreement": {"GET": STAFF},
    "api:person-list": {"GET": EVERYONE},
    "api:class-list": {"GET": EVERYONE},
    "api:task-list": {"GET": EVERYONE},
    "api:session-list": {"GET": EVERYONE},
    "api:recording-list": {"GET": EVERYONE},
    "api:upload-list": {"GET": EVERYONE},
    "waiting-replies": {"GET": STAFF},
    "api:reply-list": {"GET": EVERYONE},
    "library": {"GET": STAFF},
    "add-template": {"GET": {"admin"}, "POST": {"admin"}},
    "preview-template": {"POST": STAFF},
    "template": {"GET": STAFF, "POST": {"admin"}},
    "switch-template-off": {"POST": {"admin"}},
    "switch-template-on": {"POST": {"admin"}},
    "restore-template": {"GET": {"admin"}, "POST": {"admin"}},
    "delete-template": {"GET": {"admin"}, "POST": {"admin"}},
    "api:template-list": {"GET": STAFF, "POST": {"admin"}},
    "api:template-detail": {"GET": STAFF, "PATCH": {"admin"}, "DELETE": {"admin"}},
    "api:template-restore": {"POST": {"admin"}},
    "api:template-preview": {"POST": STAFF},
    "api:template-vocabulary": {"GET": STAFF},
}

# Who can see each kind of object. Anyone else gets 404, whatever the route.
SEEN_BY = {
    "person": LEARNER_AND_STAFF,
    "class": THE_CLASS,
    "task": THE_CLASS,
    "session": LEARNER_AND_STAFF,
    "recording": LEARNER_AND_STAFF,
    "upload": LEARNER,
    "reply": LEARNER_AND_STAFF,
    "practised recording": LEARNER,
    "practice": LEARNER,
    "take": LEARNER,
}

# Routes that name an object: someone who sees it, but is not listed, gets 403.
OF_AN_OBJECT = {
    "person": {
        "person": {"GET": ITS_STAFF, "POST": ITS_STAFF},
        "reset-password": {"GET": ITS_STAFF, "POST": ITS_STAFF},
        "api:person-detail": {"GET": LEARNER_AND_STAFF, "PATCH": ITS_STAFF},
        "api:person-reset-password": {"POST": ITS_STAFF},
        "accommodations": {"POST": ITS_STAFF},
        "api:accommodations": {"GET": LEARNER_AND_STAFF, "PUT": ITS_STAFF},
        "progress": {"GET": LEARNER_AND_STAFF},
        "progress-pdf": {"GET": LEARNER_AND_STAFF},
        "api:progress": {"GET": LEARNER_AND_STAFF},
        "api:progress-pdf": {"GET": LEARNER_AND_STAFF},
    },
    "class": {
        "class": {"GET": ITS_STAFF},
        "edit-class": {"GET": ITS_STAFF, "POST": ITS_STAFF},
        "delete-class": {"GET": ITS_STAFF, "POST": ITS_STAFF},
        "set-task": {"GET": ITS_STAFF, "POST": ITS_STAFF},
        "api:class-detail": {"GET": THE_CLASS, "PATCH": ITS_STAFF, "DELETE": ITS_STAFF},
    },
    "task": {
        "task": {"GET": THE_CLASS},
        "edit-task": {"GET": ITS_STAFF, "POST": ITS_STAFF},
        "close-task": {"POST": ITS_STAFF},
        "reopen-task": {"POST": ITS_STAFF},
        "delete-task": {"GET": ITS_STAFF, "POST": ITS_STAFF},
        "api:task-detail": {"GET": THE_CLASS, "PATCH": ITS_STAFF, "DELETE": ITS_STAFF},
    },
    "session": {"api:session-detail": {"GET": LEARNER_AND_STAFF}},
    "recording": {
        "recording": {"GET": LEARNER_AND_STAFF},
        "retry-recording": {"POST": LEARNER_AND_STAFF},
        "answer": {"POST": LEARNER},
        "correct": {"POST": ITS_STAFF},
        "recording-media": {"GET": LEARNER_AND_STAFF, "HEAD": LEARNER_AND_STAFF},
        "api:recording-detail": {"GET": LEARNER_AND_STAFF},
        "api:recording-retry": {"POST": LEARNER_AND_STAFF},
        "api:answer": {"GET": LEARNER_AND_STAFF, "PUT": LEARNER},
        "api:correction": {"PUT": ITS_STAFF, "DELETE": ITS_STAFF},
        "api:report": {"GET": LEARNER_AND_STAFF},
        "moment-still": {"GET": LEARNER_AND_STAFF, "HEAD": LEARNER_AND_STAFF},
        "report-pdf": {"GET": LEARNER_AND_STAFF},
        "api:report-pdf": {"GET": LEARNER_AND_STAFF},
        "api:comparison": {"GET": LEARNER_AND_STAFF},
        "replies": {"GET": LEARNER_AND_STAFF},
        "lines": {"GET": LEARNER_AND_STAFF},
        "correct-line": {"GET": LEARNER_AND_STAFF, "POST": LEARNER_AND_STAFF},
        "rescoring": {"GET": LEARNER_AND_STAFF, "POST": LEARNER_AND_STAFF},
        "api:lines": {"GET": LEARNER_AND_STAFF, "POST": LEARNER_AND_STAFF},
        "api:rescoring": {"GET": LEARNER_AND_STAFF, "POST": LEARNER_AND_STAFF},
        "ask-teacher": {"GET": LEARNER, "POST": LEARNER},
        "dispute": {"GET": LEARNER, "POST": LEARNER},
        "withdraw-reply": {"POST": LEARNER},
        "api:questions": {"POST": LEARNER},
        "api:disputes": {"POST": LEARNER},
        "answer-reply": {"GET": ITS_STAFF, "POST": ITS_STAFF},
        "add-mark": {"GET": ITS_STAFF, "POST": ITS_STAFF},
        "accept-correction": {"POST": ITS_STAFF},
        "decline-correction": {"POST": ITS_STAFF},
        "delete-mark": {"POST": ITS_STAFF},
        "api:mark": {"DELETE": ITS_STAFF},
        "api:marks": {"GET": LEARNER_AND_STAFF, "POST": ITS_STAFF},
    },
    "reply": {
        "api:reply-detail": {"GET": LEARNER_AND_STAFF, "DELETE": LEARNER},
        "api:reply-answer": {"POST": ITS_STAFF},
        "api:reply-accept": {"POST": ITS_STAFF},
        "api:reply-decline": {"POST": ITS_STAFF},
    },
    "practised recording": {
        "practise": {"POST": LEARNER},
        "api:practice": {"GET": LEARNER, "PUT": LEARNER},
    },
    "practice": {"practice": {"GET": LEARNER}, "api:takes": {"GET": LEARNER, "POST": LEARNER}},
    "take": {"take": {"GET": LEARNER}},
    "upload": {
        "api:upload-detail": {"GET": LEARNER, "DELETE": LEARNER},
        "api:upload-finish": {"POST": LEARNER},
        "api:chunk": {"PUT": LEARNER},
    },
}

SOCKETS = {"recording-socket": LEARNER_AND_STAFF}
