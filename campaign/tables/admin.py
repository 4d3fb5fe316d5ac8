from django.contrib import admin

from campaign.play.admin import ReadOnly
from campaign.tables.models import Table

admin.site.register(Table, ReadOnly)
