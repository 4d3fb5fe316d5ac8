from django.contrib import admin

from campaign.library.models import Ware
from campaign.play.admin import ReadOnly

admin.site.register(Ware, ReadOnly)
