"""The interface's languages, each named in its own script. The CLI reads this without Django."""

ENGLISH = "en-gb"
LANGUAGES = [(ENGLISH, "English"), ("es", "Español"), ("zh-hans", "简体中文")]
