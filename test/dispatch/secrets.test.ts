import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Secrets } from '../../src/dispatch/secrets.ts';
import { serve } from './server.ts';
import { node, shell, start, step } from './support.ts';

const secret = 'sk-test-0123456789abcdef';
const env = { SERVICE_API_KEY: secret };
const mark = '[redacted SERVICE_API_KEY]';

test('a key reaches the program, but not its output, stream, error or metadata', async () => {
  const { result, streamed } = start(shell('echo $SERVICE_API_KEY; echo $SERVICE_API_KEY >&2; exit 1'), { env });
  expect(await result).toMatchObject({ output: `${mark}\n`, error: { message: `sh exited with code 1: ${mark}` } });
  expect(JSON.stringify(await result) + streamed()).not.toContain(secret);
});

test("a function's output, progress and error are covered too", async () => {
  const { result, streamed } = start(({ onOutput }) => onOutput(`${secret} sk-`) ?? secret, { env });
  expect([(await result).output, streamed()]).toEqual([mark, `${mark} sk-`]);
  expect((await step(() => Promise.reject(new Error(secret)), { env })).error.message).toBe(mark);
});

test('cutting stderr to its tail leaves no half of a key', async () => {
  const { error } = await step(
    node('console.error(process.env.SERVICE_API_KEY + "x".repeat(1985)); process.exitCode = 1'),
    { env },
  );
  expect(error.message).not.toContain('abcdef');
});

test('a service that echoes a header gives nothing away, whatever the variable is called', async () => {
  const { url, requests } = await serve(({ headers }) => ({ status: 401, body: { bad: headers.authorization } }));
  const result = await step({ http: { url, headers: { Authorization: 'Bearer ${ACME}' } } }, { env: { ACME: secret } });
  expect(requests[0].headers.authorization).toBe(`Bearer ${secret}`);
  expect(result.error.message).toContain('Bearer [redacted ACME]');
  expect(JSON.stringify(result)).not.toContain(secret);
});

test("a key is hidden where it names an entry of a service's metadata", async () => {
  const { url } = await serve(() => ({ body: { output: 'ok', metadata: { usage: { [secret]: [1] } } } }));
  expect((await step({ http: { url } }, { env })).metadata.usage).toEqual({ [mark]: [1] });
});

test.each([
  { POSTGRES_PASSWORD: 'postgres' },
  { DATABASE_URL: 'postgresql://postgres:postgres@localhost/app' },
  { DATABASE_URL: 'mysql://root:password@localhost/app' },
  { DB_PASS: 'password' },
])('the stock password of %j is left in what an agent writes', (stock) => {
  const text = 'import postgres; resetPassword(password)';
  expect(new Secrets(stock).hide(text)).toBe(text);
});

test('passwords within URLs are hidden, and settings that only sound secret are not', () => {
  const plain = {
    SSH_AUTH_SOCK: '/tmp/agent.1',
    GIT_AUTHOR_NAME: 'A. N. Author',
    TOKEN_FILE: 'token.txt',
    SSH_KEY: process.cwd(),
  };
  const secrets = new Secrets({ ...plain, REGION: 'eu-west-1', DATABASE_URL: 'postgres://me:hunter2222@db/x' }, [
    'REGION',
  ]);
  const text = `${Object.values(plain)} eu-west-1`;
  expect(secrets.hide(`${text} hunter2222`)).toBe(`${text} [redacted DATABASE_URL]`);
});

test('however a stream is cut, it reads as the whole text does', () => {
  const secrets = new Secrets(env);
  const texts = fc.string({ unit: fc.constantFrom(secret, 'sk-', 's', secret.slice(0, -1), ' ') });
  const property = fc.property(texts, fc.integer({ min: 1, max: 30 }), (text, size) => {
    let [shown, held] = ['', ''];
    for (let at = 0; at < text.length; at += size) {
      const [released, rest] = secrets.release(held + text.slice(at, at + size));
      [shown, held] = [shown + released, rest];
    }
    expect(shown + held).toBe(text.replaceAll(secret, mark));
  });
  fc.assert(property, { seed: 1 });
});
