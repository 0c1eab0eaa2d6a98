import type { RuleTable } from '../rule-table.ts';
import { TASK_RUNNERS } from './publish.ts';

const RESET_TASK =
  'db:drop*|db:reset|db:wipe|db:purge|db:nuke|db:truncate*|db:migrate:reset|db:schema:load|db:seed:replant|db-drop|db-reset|reset-db|drop-db|ecto.drop|ecto.reset|schema:drop|migrate:fresh|migrate:refresh|migrate:reset|db:migrate:undo:all';

export const DATABASE: RuleTable = {
  kind: 'database',
  commands: {
    'Drops or resets a database': [
      'dropdb|dropuser|pg_dropcluster|pg_resetwal',
      'mysqladmin ?drop',
      `${TASK_RUNNERS}|rails|artisan|sail|sequelize|sequelize-cli|typeorm|mikro-orm|ace ?${RESET_TASK} !rails_env=test|--env=test*`,
      'prisma migrate reset',
      'prisma|drizzle-kit ?push --force-reset|--accept-data-loss|--force',
      'manage.py|django-admin flush|reset_db|reset_schema',
      'console ?doctrine:database:drop|doctrine:schema:drop|doctrine:fixtures:load',
      'supabase|wp db reset|drop|clean',
      'heroku pg:reset|pg:backups:restore|redis:flush',
      'dotnet ef database drop',
      'flyway ?clean',
      'liquibase ?dropall|drop-all',
      'sqlx|diesel database|db drop|reset',
      'dbmate|migrate|goose|drizzle-kit ?drop|reset',
      'atlas schema clean',
      'turso|pscale|neonctl|neon|atlas|influx ?destroy|delete',
      'bq rm',
    ],
    'Undoes all migrations': [
      'alembic downgrade base',
      'flask db downgrade base',
      'manage.py migrate ?zero',
      'knex migrate:rollback --all',
      'migrate ?down -all',
      'dotnet ef database update 0',
    ],
    'Replaces a database with a backup': ['pg_restore -c|--clean', 'mongorestore|mongoimport --drop'],
    'Deletes stored keys or messages': [
      'redis-cli|valkey-cli ?del|unlink ?*\uFFFD',
      'etcdctl del --prefix|--from-key',
      'kafka-topics|kafka-topics.sh --delete',
      'rabbitmqctl reset|force_reset|purge_queue|delete_*',
      'celery ?purge',
      'curl -X=delete|--request=delete ?*:9200/*',
    ],
  },
  statements: {
    'Drops a database, table or column':
      /^drop (database|schema|table|keyspace|user|role|owned|measurement|materialized)\b|^alter table .{0,200}\bdrop (?!constraint|index|default|not null|foreign)|\.(dropDatabase|drop|dropAllUsers)\(/i,
    'Deletes all of the data':
      /^truncate \S|^flush(all|db)\b|^delete from (?!.*\bwhere\b)|^delete from .{0,200}\bwhere (1 ?= ?1|true)$|\.(deleteMany|remove)\( ?(\{ ?\})? ?\)|\bdetach delete\b/i,
    'Deletes rows': /^delete from |\.deleteMany\(/i,
    'Changes every row': /^update \S+ set (?!.*\bwhere\b)|\.updateMany\( ?\{ ?\}/i,
    'Changes who can use a database': /^(grant all|alter (user|role|system)|create (user|role) .{0,200}superuser)\b/i,
  },
  code: {
    'Deletes all of the data':
      /\.(delete_all|destroy_all|drop_all|drop_database|dropDatabase|flushall|flushdb)\b|\.all\(\)\.delete\(|\.deleteMany\((\{\})?\)|::truncate\(/,
  },
};
