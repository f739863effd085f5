# For `promtool test rules`. Each alert is quiet after one hour, and has fired after three.
rule_files:
  - ../../docs/hosting/alerts.yml

tests:
  - interval: 1m
    input_series:
      - series: up{job="tens"}
        values: 1x59 0x120
      - series: up{job="another"}
        values: 0x180
    alert_rule_test:
      - { alertname: TensIsDown, eval_time: 1h }
      - alertname: TensIsDown
        eval_time: 3h
        exp_alerts:
          - exp_labels: { job: tens, severity: critical }
            exp_annotations:
              summary: A web server or its database does not answer. See /readyz.

  - interval: 1m
    input_series:
      - series: tens_request_seconds_count{job="tens", status="200"}
        values: 0+100x180
      - series: tens_request_seconds_count{job="tens", status="404"}
        values: 0+50x180
      - series: tens_request_seconds_count{job="tens", status="503"}
        values: 0+1x59 60+20x120
    alert_rule_test:
      - { alertname: TensRequestsFail, eval_time: 1h }
      - alertname: TensRequestsFail
        eval_time: 3h
        exp_alerts:
          - exp_labels: { job: tens, severity: critical }
            exp_annotations:
              summary: Over 5% of requests end in a server error. See the log.

  - interval: 1m
    input_series:
      - series: tens_given_back_seconds_total{job="tens"}
        values: 0+5x59 300+60x120
    alert_rule_test:
      - { alertname: TensPlayersWait, eval_time: 1h }
      - alertname: TensPlayersWait
        eval_time: 3h
        exp_alerts:
          - exp_labels: { job: tens, severity: warning }
            exp_annotations:
              summary: Moves are waiting for the server. Look at its processors and its disk.

  - interval: 1m
    input_series:
      - series: tens_jobs_in_trouble{job="tens", instance="one"}
        values: 0x54 1x125
      - series: tens_jobs_in_trouble{job="tens", instance="two"}
        values: 0x54 1x125
    alert_rule_test:
      - { alertname: TensJobsInTrouble, eval_time: 1h }
      - alertname: TensJobsInTrouble
        eval_time: 3h
        exp_alerts:
          - exp_labels: { job: tens, severity: warning }
            exp_annotations:
              summary: A job is failing or late. `tens check_jobs` names it.

  - interval: 1m
    input_series:
      - series: tens_days_prepared{job="tens"}
        values: 14x59 6x120
    alert_rule_test:
      - { alertname: TensFewDaysPrepared, eval_time: 1h }
      - alertname: TensFewDaysPrepared
        eval_time: 3h
        exp_alerts:
          - exp_labels: { job: tens, severity: warning }
            exp_annotations:
              summary: Less than a week of dailies is ready. Is the worker running?

  - interval: 1m
    input_series:
      - series: tens_mail_undelivered{job="tens"}
        values: 0x49 1x130
    alert_rule_test:
      - { alertname: TensMailUndelivered, eval_time: 1h }
      - alertname: TensMailUndelivered
        eval_time: 3h
        exp_alerts:
          - exp_labels: { job: tens, severity: warning }
            exp_annotations:
              summary: Mail cannot be delivered. See Outbox in the admin.

  - interval: 1m
    input_series:
      - series: tens_backup_age_seconds{job="tens"}
        values: 169200+60x180
    alert_rule_test:
      - { alertname: TensBackupIsOld, eval_time: 1h }
      - alertname: TensBackupIsOld
        eval_time: 3h
        exp_alerts:
          - exp_labels: { job: tens, severity: warning }
            exp_annotations:
              summary: The last backup is over two days old.
