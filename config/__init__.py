import os
import sys

from config.moved_modules import MovedModules

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
sys.meta_path.insert(0, MovedModules())
