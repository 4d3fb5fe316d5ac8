from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import push_url

from campaign.accounts.access import Request
from campaign.accounts.links import share
from campaign.odds.questions.attack import AttackQuestion
from campaign.odds.questions.charts import at_least_chart, exactly_chart, percent, table_rows
from campaign.odds.questions.chase import ChaseQuestion
from campaign.odds.questions.miniatures import AllocationQuestion, EvasionQuestion, SkirmishQuestion
from campaign.odds.questions.question import Option, Question, answer
from campaign.play.pages import page
from campaign.play.viewer import Viewer
from rules.odds.answer import Odds
from rules.record import Refused

QUESTIONS: dict[str, type[Question]] = {
    "attack": AttackQuestion,
    "chase": ChaseQuestion,
    "allocation": AllocationQuestion,
    "evasion": EvasionQuestion,
    "ogres": SkirmishQuestion,
}


@page
@require_safe
@vary_on_headers("HX-Request")
def ask(request: Request, viewer: Viewer, about: str = "") -> HttpResponse:
    offered = {key: each for key, each in QUESTIONS.items() if viewer.campaign.plays_d100 or not each.d100}
    about = about or next(iter(offered))
    if about not in QUESTIONS:
        raise Http404
    question = QUESTIONS[about](viewer, request.GET.dict())
    paths = {key: reverse("odds:about", args=[viewer.campaign.pk, key]) for key in QUESTIONS}
    address = f"{paths[about]}?{question.query}".removesuffix("?")
    context = {
        "question": question,
        "path": paths[about],
        "tabs": [(paths[key], each.title) for key, each in offered.items()],
        "address": share(request, address).url,
        **_answered(question),
    }
    if request.htmx:
        return push_url(render(request, "odds/ask.html#odds", context), address)
    return render(request, "odds/ask.html", context)


def _answered(question: Question) -> dict[str, Any]:
    if not question.is_valid():
        name, (fault, *_) = next(iter(question.errors.items()))
        return {"refused": f"{question[name].label}: {fault}"}
    try:
        asked, options = answer(question)
    except Refused as refusal:
        return {"refused": question.viewer.reads(str(refusal))}
    drawn = [each for each in options if each.odds] or [Option("", asked)]
    distributions = [each.odds.distribution for each in drawn if each.odds]
    return {
        "asked": asked,
        "figures": _figures(question, asked),
        "options": [(each, _figures(question, each.odds)) for each in drawn if each.odds and options],
        "left_out": [each for each in options if each.refused],
        "sampled": [each for each in drawn if each.odds and each.odds.runs and options],
        "exactly": exactly_chart(asked.distribution, asked.mean),
        "at_least": at_least_chart(distributions),
        "rows": table_rows(distributions),
        "columns": [each.label for each in drawn],
    }


def _figures(question: Question, odds: Odds) -> list[tuple[str, str, str]]:
    """The mean and the key chances: each one's label, its figure and, if it was sampled, its margin."""
    chances = {label: odds.chances.get(key, 0.0) for key, label in question.chances.items()}
    figures = [(f"mean {question.counts}", f"{odds.mean:.2f}", f"±{odds.mean_margin:.2f}")]
    figures += [(label, percent(each), f"±{100 * odds.margin(each):.1f}") for label, each in chances.items()]
    return [(label, figure, margin if odds.runs else "") for label, figure, margin in figures]
