from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from oracy_backend.schools import services
from oracy_backend.schools.forms.signing_in import PasswordForm, SignInForm
from oracy_backend.tenancy.middleware import SchoolRequest


class SignIn(LoginView):
    template_name = "schools/sign_in.html"
    form_class = SignInForm

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Not `redirect_authenticated_user`, which crashes when `next` is this page.
        if request.user.is_authenticated:
            return redirect(self.get_success_url())
        return super().get(request, *args, **kwargs)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """A form failed the CSRF check. Signing in does that to every other open tab."""
    has_cookies = settings.CSRF_COOKIE_NAME in request.COOKIES
    if not has_cookies or request.path != reverse("sign-in"):
        return render(request, "403_csrf.html", {"has_cookies": has_cookies}, status=403)
    if request.user.is_authenticated:
        message = _("You are already signed in as %s. If that is not you, sign out first.")
        messages.info(request, message % request.user.get_username())
    else:
        messages.info(request, _("That page was out of date. Please sign in again."))
    return redirect(request.get_full_path())


def change_password(request: SchoolRequest) -> HttpResponse:
    form = PasswordForm(request)
    if form.is_valid():
        with form.showing_errors():
            services.change_password(request.person, **form.cleaned_data)
            update_session_auth_hash(request, request.person.account)
            messages.success(request, _("Your new password is saved."))
            return redirect("home")
    return render(request, "schools/password.html", {"form": form})
