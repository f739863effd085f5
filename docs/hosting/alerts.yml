# Every web container reports the same figures for the whole site, so the rules fold them into one.
groups:
  - name: tens
    rules:
      - alert: TensIsDown
        expr: up{job="tens"} == 0
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: A web server or its database does not answer. See /readyz.

      - alert: TensRequestsFail
        expr: >
          sum by (job) (rate(tens_request_seconds_count{status=~"5.."}[5m]))
          / sum by (job) (rate(tens_request_seconds_count[5m])) > 0.05
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: Over 5% of requests end in a server error. See the log.

      - alert: TensPlayersWait
        expr: sum by (job) (rate(tens_given_back_seconds_total[5m])) > 0.5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Moves are waiting for the server. Look at its processors and its disk.

      - alert: TensJobsInTrouble
        expr: max by (job) (tens_jobs_in_trouble) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: A job is failing or late. `tens check_jobs` names it.

      - alert: TensFewDaysPrepared
        expr: max by (job) (tens_days_prepared) < 7
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: Less than a week of dailies is ready. Is the worker running?

      - alert: TensMailUndelivered
        expr: max by (job) (tens_mail_undelivered) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Mail cannot be delivered. See Outbox in the admin.

      - alert: TensBackupIsOld
        expr: min by (job) (tens_backup_age_seconds) > 2 * 86400
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The last backup is over two days old.
