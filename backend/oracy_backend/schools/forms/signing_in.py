from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.utils.translation import gettext_lazy as _

from oracy_frontend.forms import PageForm

PASSWORD_ADVICE = _("Use 8 or more characters. Three or four words together are easy to remember.")
AS_TYPED = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}


def password_field(autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({**AS_TYPED, "autocomplete": autocomplete})
    return forms.CharField(strip=False, widget=widget, **options)


class SignInForm(AuthenticationForm):
    username = UsernameField(label=_("Username"))
    password = password_field("current-password", label=_("Password"))

    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The username or the password is not right. Check them and try again."),
    }


class PasswordForm(PageForm):
    old_password = password_field("current-password", label=_("Your password now"))
    new_password = password_field(
        "new-password", label=_("New password"), help_text=PASSWORD_ADVICE
    )
