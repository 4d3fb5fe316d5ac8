from django.contrib import admin

from campaign.characters.models import Character
from campaign.play.admin import ReadOnly

admin.site.register(Character, ReadOnly)
