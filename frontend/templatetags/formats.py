"""core.formats, for every template."""

from django import template

from core import formats

register = template.Library()
register.filter(formats.dated)
register.filter(formats.number)
register.filter(formats.ordinal)
register.filter(formats.listed)
register.filter(formats.isolated)
