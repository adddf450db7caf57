/** What the outside services answer, in their documented shapes. */
const events = (...items) => ({
  headers: { 'content-type': 'text/event-stream' },
  body: items.map((item) => `data: ${JSON.stringify(item)}\n\n`).join(''),
});

export const openai = (content, finish = 'stop') =>
  events(
    { choices: [{ delta: { role: 'assistant', content } }] },
    { choices: [{ delta: {}, finish_reason: finish }], usage: { prompt_tokens: 12, completion_tokens: 3 } },
  );

export const anthropic = (text) =>
  events(
    { type: 'message_start', message: { id: 'm', model: 'm', role: 'assistant', usage: { input_tokens: 12 } } },
    { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
    { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 3 } },
    { type: 'message_stop' },
  );

const page = { title: 'A page', url: 'https://example.com/page' };

export const parallel = (text) => ({ body: { search_id: 's', results: [{ ...page, excerpts: [text] }] } });

export const perplexity = (text) => ({
  body: {
    status: 'completed',
    output: [
      { type: 'search_results', results: [{ ...page, id: 1, snippet: '' }] },
      { type: 'message', content: [{ type: 'output_text', text }] },
    ],
    usage: { cost: { total_cost: 0.007 } },
  },
});

const forecast = {
  current: { temperature_2m: 0, weather_code: 3, wind_speed_10m: 11.5 },
  daily: {
    time: ['2027-01-02', '2027-01-03', '2027-01-04'],
    weather_code: [3, 73, 0],
    temperature_2m_max: [1, 2, 3],
    temperature_2m_min: [-4, -3, -2],
    precipitation_probability_max: [0, 80, null],
  },
};

export const weather = ({ url }, ...places) => ({
  body: url.startsWith('/v1/search')
    ? { results: places.map((place) => ({ latitude: 1, longitude: 2, ...place })) }
    : forecast,
});

/** An MCP server's side of one JSON-RPC exchange over HTTP. `call` gives the reply to `tools/call`. */
export function mcp({ json: { id, method, params } }, call) {
  const result = (result) => ({ body: { jsonrpc: '2.0', id, result } });
  const inputSchema = { type: 'object', properties: { text: { type: 'string' } } };
  const serverInfo = { name: 'remote', version: '1' };
  if (id === undefined) return { status: 202, body: '' };
  if (method === 'initialize')
    return result({ protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo });
  if (method === 'tools/list') return result({ tools: [{ name: 'work', inputSchema }] });
  return call && result(call);
}
