"""Operations for migrations. Released migrations use them, so what they do must not change."""

from typing import Any

from django.db.migrations.operations.base import Operation


class AdoptModel(Operation):
    """Hands a model from another app to this one, and leaves its table as it is."""

    def __init__(self, old_app: str, name: str) -> None:
        self.old_app, self.name = old_app, name.lower()

    def state_forwards(self, app_label: str, state: Any) -> None:
        model = state.models[self.old_app, self.name].clone()
        state.remove_model(self.old_app, self.name)
        model.app_label, model.options["db_table"] = app_label, f"{self.old_app}_{self.name}"
        state.add_model(model)

    def database_forwards(self, app_label: str, editor: Any, old: Any, new: Any) -> None:
        # Permissions hang on the content type.
        types = new.apps.get_model("contenttypes", "ContentType").objects
        found = types.using(editor.connection.alias).filter(app_label=self.old_app, model=self.name)
        found.update(app_label=app_label)
