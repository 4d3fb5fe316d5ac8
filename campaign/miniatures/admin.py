from django.contrib import admin

from campaign.miniatures.models import Unit
from campaign.play.admin import ReadOnly

admin.site.register(Unit, ReadOnly)
