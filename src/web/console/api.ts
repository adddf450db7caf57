import type { Failure } from '../schemas.ts';
import { signOut, token } from './address.ts';

/** Rejects with the server's own words for anything but success. */
export async function call(path: string, init: RequestInit = {}): Promise<Response> {
  const sent = token.value;
  const headers = { ...init.headers, Authorization: `Bearer ${encodeURIComponent(sent ?? '')}` };
  const response = await fetch(`/api/${path}`, { ...init, headers }).catch((cause: unknown) => {
    throw new Error('The server cannot be reached. Is "routeslip serve" still running?', { cause });
  });
  if (response.ok) return response;
  if (response.status === 401) signOut(sent);
  throw new Error(((await response.json()) as Failure).error.message);
}

export const get = async <Reply>(path: string): Promise<Reply> => (await call(path)).json();

export async function post<Reply>(path: string, body: object, signal?: AbortSignal): Promise<Reply> {
  const headers = { 'Content-Type': 'application/json' };
  return (await call(path, { method: 'POST', headers, body: JSON.stringify(body), signal })).json();
}
