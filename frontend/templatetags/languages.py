from django import template
from django.conf import settings

from frontend import languages

register = template.Library()
register.filter(languages.addressed)
register.simple_tag(languages.catalogue_url)
# Django's get_available_languages would translate "English".
register.simple_tag(lambda: settings.LANGUAGES, name="spoken_languages")
