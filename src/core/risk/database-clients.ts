import { type Call, type Extent, names } from './call.ts';
import type { Scan } from './scan.ts';

const CLIENTS = names(
  `psql pgcli mysql mariadb mycli sqlite3 sqlite litecli duckdb sqlcmd invoke-sqlcmd sqlplus usql cockroach clickhouse
   clickhouse-client cqlsh cypher-shell influx snowsql snow trino bq spark-sql mongo mongosh redis-cli valkey-cli
   turso wrangler supabase prisma pscale heroku dolt wp`,
);

const STRING_OR_COMMENT = /'[^']*'|--\s.*|\/\*[^*]*\*\//g;

/** Checks the statements that a database client is given as arguments or on its input. */
export function checkStatements(scan: Scan, call: Call): void {
  if (!CLIENTS.has(call.program)) return;
  const files = call.args.map(({ text }) => scan.recall(text, call.scope.cwd));
  for (const source of [...call.args, call.input, ...files]) {
    if (source) checkStatementsIn(scan, source.text.replace(/^(--[\w-]+=|-[ce](?=[A-Z]))/, ''), call);
  }
}

export function checkStatementsIn(scan: Scan, text: string, extent: Extent): void {
  for (const statement of text.replace(STRING_OR_COMMENT, ' ').split(';')) {
    scan.spend(0);
    scan.search('statements', statement.trim().replace(/\s+/g, ' '), extent);
  }
}
