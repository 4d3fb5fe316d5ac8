from django.http import HttpResponse
from django.urls import path

from campaign.urls import urlpatterns as site

# The yardstick: all of the middleware, a session and a user, and nothing else. It is the first route tried.
urlpatterns = [path("bare/", lambda request: HttpResponse(request.user.get_username())), *site]
