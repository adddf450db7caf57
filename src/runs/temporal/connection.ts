import { readFileSync } from 'node:fs';
import { Client, Connection } from '@temporalio/client';
import { messageOf, RouteslipError } from '../../support/errors.ts';
import type { Env } from '../../support/paths.ts';

export const grpc = { cancelled: 1, invalid: 3, deadline: 4, notFound: 5, precondition: 9 };

/** TLS and the API key, from the variables that Temporal's own tools read. */
export function connectionOptions(address: string, env: Env) {
  const pem = (name: string) => {
    const [data, path] = [env[`TEMPORAL_TLS_${name}_DATA`], env[`TEMPORAL_TLS_${name}_PATH`]];
    return data ? Buffer.from(data) : path ? readFileSync(path) : undefined;
  };
  const [crt, key, serverRootCACertificate] = [pem('CLIENT_CERT'), pem('CLIENT_KEY'), pem('SERVER_CA_CERT')];
  if (!crt !== !key) throw new RouteslipError('config', 'Set both the TLS client certificate and its key, or neither.');
  const apiKey = env.TEMPORAL_API_KEY || undefined;
  const serverNameOverride = env.TEMPORAL_TLS_SERVER_NAME || undefined;
  const implied = Boolean(apiKey ?? crt ?? serverRootCACertificate ?? serverNameOverride);
  const secure = env.TEMPORAL_TLS ? !/^(0|false)$/i.test(env.TEMPORAL_TLS) : implied;
  const clientCertPair = crt && key && { crt, key };
  return { address, apiKey, tls: secure && { clientCertPair, serverRootCACertificate, serverNameOverride } };
}

export async function connect(address: string, env: Env): Promise<Client> {
  return reaching(address, async () => {
    const connection = await Connection.connect({ ...connectionOptions(address, env), connectTimeout: '5 seconds' });
    return new Client({ connection, namespace: env.TEMPORAL_NAMESPACE || 'default' });
  });
}

/** Words whatever goes wrong between here and the server. */
export async function reaching<T>(address: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    if (cause instanceof RouteslipError) throw cause;
    const detail = cause instanceof Error && cause.cause ? ` (${messageOf(cause.cause)})` : '';
    throw new RouteslipError('store', `Cannot use Temporal at ${address}: ${messageOf(cause)}${detail}`, { cause });
  }
}
