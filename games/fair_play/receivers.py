from accounts import handlers
from games.fair_play.selectors import exported_reports
from games.fair_play.services.reporting import merge_reports

# A judge's decisions are in the export as their actions as staff.
handlers.register(
    handlers.PlayerData(
        name="reports",
        relations=("fair_play.Report.reporter", "fair_play.Decision.judge"),
        export=exported_reports,
        merge=merge_reports,
    )
)
