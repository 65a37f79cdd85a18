#!/bin/sh
# Starts PostgreSQL with a generated password, which the app reads from the file named by PGPASSFILE.
set -eu

if [ ! -s "$PGPASSFILE" ]; then
  password=$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')
  (umask 077 && echo "*:*:*:$POSTGRES_USER:$password" > "$PGPASSFILE.new")
  chown "$APP_USER" "$PGPASSFILE.new"
  mv "$PGPASSFILE.new" "$PGPASSFILE"
fi
POSTGRES_PASSWORD=$(cut -d: -f5 "$PGPASSFILE")
export POSTGRES_PASSWORD

# The image sets a password only on a database that it creates. One that exists may have none, or another.
if [ -s "$PGDATA/PG_VERSION" ]; then
  gosu postgres sed -i -E 's/^(host.*)trust$/\1scram-sha-256/' "$PGDATA/pg_hba.conf"
  echo "ALTER ROLE $POSTGRES_USER PASSWORD '$POSTGRES_PASSWORD'" |
    gosu postgres postgres --single -c exit_on_error=on postgres > /dev/null
fi

exec docker-entrypoint.sh "$@"
