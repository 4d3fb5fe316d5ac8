from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.campaigns.access import member_view
from campaign.campaigns.models import Membership


def home(request: HttpRequest) -> HttpResponse:
    return render(request, "base.html")


@member_view
def campaign(request: HttpRequest, member: Membership) -> HttpResponse:
    return render(request, "base.html")
