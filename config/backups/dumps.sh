#!/bin/bash
# The backup service of docker-compose.yml. libpq's variables name the database.
# Tens reads the dumps' names (core/backups.py), to show the age of the last.
set -euo pipefail
shopt -s nullglob
umask 077
export LC_ALL=C

FOLDER=${DUMP_FOLDER:-/backups}
VERSION_FILE=${VERSION_FILE:-/tens/version.py}
# The privacy page promises this.
DAYS_KEPT=7
KEPT_OF_OTHER_KINDS=3
SPARE_KB=1000000

fail() { echo "$*" >&2; exit 1; }
stamp() { date --utc --date "@$(date --date "$1" +%s)" +%Y-%m-%dT%H%M%SZ; }
ask() { psql --no-psqlrc --tuples-only --no-align --dbname "$1" --command "$2"; }
has_table() { [ "$(ask "$1" "SELECT to_regclass('$2') IS NOT NULL")" = t ]; }
exists() { [ -n "$(ask postgres "SELECT 1 FROM pg_database WHERE datname = '$1'")" ]; }

# Of these kinds, newest first. One from the future was made under a wrong clock.
dumps() {
  local kind file soon
  soon=$(stamp "1 hour")
  for kind; do
    for file in *Z-"$kind".dump; do [[ $file > $soon ]] || echo "$file"; done
  done | sort --reverse
}
newest() { dumps "$@" | sed -n 1p; }

dump() {
  local name total free spare
  name=$(stamp now)-$1.dump
  read -r total free < <(df --block-size=1K --output=size,avail . | sed 1d)
  spare=$((total / 10 < SPARE_KB ? total / 10 : SPARE_KB))
  # The limit on its size stops it short of filling the disk, which may be PostgreSQL's too.
  if ((free > spare)) &&
    (ulimit -c 0 -f $((free - spare)) && nice pg_dump --format=custom --file .unfinished); then
    mv .unfinished "$name" && sync . && echo "Backed up to $FOLDER/$name"
  else
    rm -f .unfinished
    echo "No backup was made. $((free / 1000)) MB are free, of which $((spare / 1000)) must stay so." >&2
    return 1
  fi
}

prune() {
  local kind file most limit last
  # An hour short, so that this has been by before the days are up.
  limit=$(stamp "$((DAYS_KEPT * 24 - 1)) hours ago")
  last=$(newest nightly manual)
  for kind in nightly manual replaced; do
    [ $kind = nightly ] && most=$DAYS_KEPT || most=$KEPT_OF_OTHER_KINDS
    for file in $(dumps $kind); do
      most=$((most - 1))
      if [[ $file != "$last" && ($most -lt 0 || $file < $limit) ]]; then rm "$file"; fi
    done
  done
}

back_up() {
  # Dumps of an empty database would push out those of the one that was lost.
  has_table "$PGDATABASE" django_migrations || fail "No backup was made: the database is empty, or away."
  dump "$1"
}

# A site that was off in the night makes that night's dump when it starts.
tend() {
  local night
  night=$(stamp 03:00 2>/dev/null || stamp 04:00)
  [[ $night < $(stamp "1 second") ]] || night=$(stamp "yesterday 03:00" 2>/dev/null || stamp "yesterday 04:00")
  [[ $(newest nightly) > $night ]] || back_up nightly
  prune
}

refuse_a_newer_release() {
  local running latest
  has_table "$1" core_release || return 0
  running=$(sed -n 's/^VERSION = "\(.*\)"/\1/p' "$VERSION_FILE")
  latest=$({ echo "$running"; ask "$1" "SELECT version FROM core_release"; } | sort --version-sort | tail -n 1)
  [ "$latest" = "$running" ] ||
    fail "$2 was written by Tens $latest, and this is Tens $running. Install that or a later one, or name an earlier dump."
}

restore() {
  local file=${1:-$(newest nightly manual)} users aside
  [ -f "$file" ] || fail "There is no dump ${1:+$1 }in $FOLDER."
  users=$(ask postgres "SELECT count(*) FROM pg_stat_activity WHERE datname = '$PGDATABASE'
    AND backend_type = 'client backend' AND application_name <> 'pg_isready'")
  [ "$users" = 0 ] || fail "The site is running. First: docker compose stop web worker beat"

  # Beside the site's database, which is replaced only once all of the dump has loaded.
  ready=${PGDATABASE}_restoring
  trap 'PGOPTIONS=--client-min-messages=warning dropdb --if-exists "$ready"' EXIT
  PGOPTIONS=--client-min-messages=warning dropdb --if-exists "$ready"
  createdb "$ready"
  pg_restore --single-transaction --no-owner --dbname "$ready" "$file" ||
    fail "$file could not be loaded. Nothing was changed."
  has_table "$ready" django_migrations || fail "$file is empty, or is no dump of Tens. Nothing was changed."
  refuse_a_newer_release "$ready" "$file"
  ask "$ready" ANALYZE >/dev/null

  if exists "$PGDATABASE"; then
    if dump replaced; then
      dropdb "$PGDATABASE"
    else
      aside=${PGDATABASE}_replaced_$(date +%s)
      ask postgres "ALTER DATABASE $PGDATABASE RENAME TO $aside" >/dev/null
      echo "What it replaced is now the database $aside. Drop it when you no longer need it."
    fi
  fi
  ask postgres "ALTER DATABASE $ready RENAME TO $PGDATABASE" >/dev/null
  echo "Restored $(realpath "$file")"
}

script=$(realpath "$0")
cd "$FOLDER"
alone() { exec 9<.; flock 9; }
case ${1:-} in
  nightly)
    # The first wait lets a migration go ahead.
    while sleep 60; do bash "$script" tend || sleep 900; done ;;
  tend) alone; tend ;;
  now) alone; back_up manual; prune ;;
  restore) alone; restore "${2:-}" ;;
  list) dumps nightly manual replaced ;;
  check) [[ $(newest nightly manual) > $(stamp "2 days ago") ]] || fail "No backup has been made for two days." ;;
  *) fail "Say nightly, now, list, or restore [NAME]." ;;
esac
