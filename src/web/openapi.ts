import * as z from 'zod';
import { Candidate, Decision, Run, Step } from '../../machines/values.ts';
import { readText } from '../support/files.ts';
import { packaged } from '../support/paths.ts';
import type { Endpoint } from './endpoint.ts';
import { AnswerBody, Failure, Listing, OutputPiece, Question, Submission } from './schemas.ts';

const named = { Run, Step, Decision, Candidate, Listing, Submission, Question, AnswerBody, OutputPiece, Failure };
const uri = (name: string) => `#/components/schemas/${name}`;

function components() {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(named)) registry.add(schema, { id });
  // As inputs, replies stay open to new fields while the strict bodies stay closed.
  const { schemas } = z.toJSONSchema(registry, { uri, io: 'input' });
  return Object.fromEntries(Object.entries(schemas).map(([name, { $id, $schema, ...schema }]) => [name, schema]));
}

function reference(schema: z.core.$ZodType): object {
  if (schema instanceof z.ZodArray) return { type: 'array', items: reference(schema.element) };
  const name = Object.entries(named).find(([, known]) => known === schema)?.[0];
  return name ? { $ref: uri(name) } : { type: 'object' };
}

const content = (of: Endpoint['reply']) =>
  typeof of === 'string' ? { [of]: { schema: { type: 'string' } } } : { 'application/json': { schema: reference(of) } };

function parametersOf({ path, parameters, headers = {} }: Endpoint): object[] {
  const { properties = {} } = z.toJSONSchema(parameters, { io: 'input' });
  const inUrl = Object.entries(properties).map(([name, schema]) => {
    const required = path.split('/').includes(`:${name}`);
    return { name, in: required ? 'path' : 'query', required, schema };
  });
  const schema = { type: 'string' };
  return [
    ...inUrl,
    ...Object.entries(headers).map(([name, description]) => ({ name, in: 'header', description, schema })),
  ];
}

function failuresOf({ path, method, body }: Endpoint) {
  const causes = Object.entries({
    400: 'A bad body or parameter',
    401: 'No token, or the wrong one',
    403: 'A foreign Host or Origin, or a project that is not trusted',
    404: path.includes(':id') && 'No such run or step',
    409: method === 'post' && path.startsWith('/api/runs') && 'The run cannot take this now, or the key is taken',
    413: body && 'Past a limit',
    503: 'agents.yaml or the store cannot be used',
  }).filter(([, description]) => description);
  return Object.fromEntries(
    causes.map(([status, description]) => [status, { description, content: content(Failure) }]),
  );
}

function operationOf(endpoint: Endpoint): object {
  const { name, summary, body, reply, status = 200 } = endpoint;
  return {
    operationId: name,
    summary,
    parameters: parametersOf(endpoint),
    requestBody: body && { required: !body.safeParse({}).success, content: content(body) },
    responses: { [status]: { description: 'Success', content: content(reply) }, ...failuresOf(endpoint) },
  };
}

export function describeApi(endpoints: Endpoint[]): object {
  const paths: Record<string, object> = {};
  for (const endpoint of endpoints) {
    const path = endpoint.path.replace(/:(\w+)/g, '{$1}');
    paths[path] = { ...paths[path], [endpoint.method]: operationOf(endpoint) };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'routeslip', version: JSON.parse(readText(packaged('package.json'))).version },
    security: [{ token: [] }],
    paths,
    components: { schemas: components(), securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
  };
}
