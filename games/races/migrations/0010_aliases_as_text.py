"""A made-up name was a number that indexed two English lists. It becomes that name."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Case, Value, When
from django.db.models.functions import Cast, Concat
from django.db.models.lookups import Exact

ADJECTIVES = "Amber Bold Breezy Bright Brisk Calm Cheery Clever Cosy Dapper Deft Eager Fair Gentle Glad Golden Hardy Jolly Keen Kind Lively Lucky Merry Misty Nimble Plucky Quiet Silver Spry Sunny Swift Wise"
ANIMALS = "Badger Bison Crane Deer Dove Falcon Finch Fox Gecko Hare Heron Ibex Koala Lark Lemur Llama Lynx Marten Moose Newt Orca Otter Owl Panda Puffin Robin Seal Stoat Swan Tapir Wren"


def _word_from(text: str) -> Case:
    words = text.split()
    place = Cast("alias", models.IntegerField()) % len(words)
    return Case(*(When(Exact(place, n), then=Value(word)) for n, word in enumerate(words)))


def spell_out(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    name = Concat(_word_from(ADJECTIVES), Value(" "), _word_from(ANIMALS))
    for model in ("Racer", "Member"):
        apps.get_model("races", model).objects.using(editor.connection.alias).update(alias=name)


class Migration(migrations.Migration):
    dependencies = [("races", "0009_holds_place")]
    operations = [
        migrations.AlterField("racer", "alias", models.CharField(max_length=24)),
        migrations.AlterField("member", "alias", models.CharField(max_length=24)),
        migrations.RunPython(spell_out),
    ]
