"""The parts of the editor that follow what is typed: mistakes, the facts on offer, the preview."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from oracy_backend.library import offered
from oracy_backend.library.drafts import Draft, check, tidy
from oracy_backend.library.forms import TemplateForm
from oracy_backend.library.previews import Trial, recent_recordings, try_template, why_silent
from oracy_backend.schools.access import require_staff
from oracy_backend.schools.models import School
from oracy_backend.speaking.models import PlaybackState
from oracy_backend.tenancy.middleware import SchoolRequest
from oracy_frontend.report.context import MomentCard
from oracy_frontend.report.lane_sketch import lane_sketch
from oracy_inference.feedback.templates import WORDING_FIELDS
from oracy_inference.feedback.vocabulary import FUNCTIONS, MOMENT_FACTS, Sort, facts_for


@require_POST
def preview(request: SchoolRequest) -> HttpResponse:
    """No field is replaced by the answer, so typing goes on."""
    require_staff(request.person)
    form = TemplateForm(request.person.school, request.POST)
    if form.typed["on"]:
        form.mark(_draft(form, request.person.school).mistakes)
    return render(request, "library/follow.html", preview_context(request, form))


def preview_context(request: SchoolRequest, form: TemplateForm) -> dict[str, object]:
    viewer = request.person
    context = {"form": form, **_help(form.typed["on"], viewer.school)}
    template = _draft(form, viewer.school).template
    if template is None or any(field.errors for field in form):
        return context
    trials = try_template(viewer, template, recent_recordings(viewer))
    fitting = [trial for trial in trials if trial.moments]
    asked = [trial for trial in trials if str(trial.recording.id) == request.POST.get("recording")]
    context |= {"can_try": True, "trials": trials, "fitting": fitting, "asked": asked}
    if not fitting:
        context["why_none"] = why_silent(template, trials)
    if asked and not asked[0].moments:
        context["why_not_here"] = why_silent(template, asked)
    return context | _shown([*asked, *fitting][0]) if asked or fitting else context


def _draft(form: TemplateForm, school: School) -> Draft:
    """A wording that is not written yet should not keep one from trying the trigger."""
    tidied = tidy(form.typed)
    unwritten = {name: "…" for name in WORDING_FIELDS if not tidied[name]}
    return check("preview", form.typed | unwritten, school)


def _help(on: str, school: School) -> dict[str, object]:
    facts = facts_for(on)
    return {
        "trigger_example": "seconds >= 3 and not reading",
        "wording_example": "You stopped for {length} [after “{words_before}”|here].",
        "moment_facts": {name: fact for name, fact in facts.items() if name in MOMENT_FACTS},
        "talk_facts": {name: fact for name, fact in facts.items() if name not in MOMENT_FACTS},
        "sayable_facts": {name: fact for name, fact in facts.items() if fact.sort != Sort.FLAG},
        "functions": FUNCTIONS.values(),
        "subjects": offered.subjects(school),
    }


def _shown(trial: Trial) -> dict[str, object]:
    recording, report = trial.recording, trial.report
    can_play = recording.playback_state == PlaybackState.READY
    return {
        "recording": recording,
        "cards": [
            MomentCard(moment, None, lane_sketch(report, report.speakers[0], moment))
            for moment in trial.moments
        ],
        "has_picture": recording.has_picture,
        "media_href": reverse("recording-media", args=[recording.id]) if can_play else None,
    }
