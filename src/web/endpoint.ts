import type { Context } from 'hono';
import type * as z from 'zod';
import type { Coordinator } from '../runs/api.ts';
import { checked } from '../runs/checked.ts';
import { readBody } from './body.ts';
import type { Feed } from './feed.ts';
import type { NodeEnv } from './guards.ts';
import { jsonReply } from './replies.ts';

export interface Services {
  coordinator: Coordinator;
  feed: Feed;
}

/** What both the server and its OpenAPI description are made from. */
interface Description<Parameters extends z.ZodObject, Body extends z.ZodType> {
  name: string;
  method: 'get' | 'post';
  path: string;
  summary: string;
  /** Those that the path names come from it, and the rest from the query. */
  parameters: Parameters;
  /** Optional request headers, each with its meaning. */
  headers?: Record<string, string>;
  body?: Body;
  /** The schema of a JSON reply, or the media type of any other. */
  reply: z.ZodType | 'text/plain' | 'text/event-stream';
  status?: 201;
}

export interface Endpoint extends Description<z.ZodObject, z.ZodType> {
  respond(context: Context<NodeEnv>, services: Services): Promise<Response>;
}

type Call<Parameters, Body> = Services & { parameters: Parameters; body: Body; context: Context<NodeEnv> };

/** `handle` gets its input checked, and gives a Response or a value to send as JSON. */
export function endpoint<Parameters extends z.ZodObject, Body extends z.ZodType>(
  description: Description<Parameters, Body>,
  handle: (call: Call<z.output<Parameters>, z.output<Body>>) => Promise<object>,
): Endpoint {
  return {
    ...description,
    async respond(context, services) {
      const parameters = checked(description.parameters, { ...context.req.query(), ...context.req.param() });
      const body = description.body && checked(description.body, await readBody(context.env.incoming));
      const reply = await handle({ ...services, parameters, body: body as z.output<Body>, context });
      return reply instanceof Response ? reply : jsonReply(reply, description.status);
    },
  };
}
