from importlib import import_module

import pytest

from config.moved_modules import MOVED

pytestmark = pytest.mark.storeless


@pytest.mark.parametrize("old", MOVED)
def test_an_old_import_path_gives_the_same_objects(old):
    for home in map(import_module, MOVED[old]):
        names = [name for name in vars(home) if not name.startswith("_")]
        assert [n for n in names if getattr(import_module(old), n) is not getattr(home, n)] == []


def test_a_module_that_never_existed_is_still_missing():
    with pytest.raises(ModuleNotFoundError):
        import_module("config.nowhere")
