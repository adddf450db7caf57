// How each model API words a streamed turn. A turn has `text`, or `tool` and `input`, or both.

export const usage = { input: 1200, output: 34 };

const named = (events) => events.map((data) => `event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`);
const plain = (events) => events.map((data) => `data: ${JSON.stringify(data)}\n\n`);
const asText = (value) => (typeof value === 'string' ? value : JSON.stringify(value));

const anthropic = {
  name: 'anthropic',
  path: /\/v1\/messages$/,
  tools: (body) => (body.tools ?? []).map((tool) => tool.name),
  results: (body) =>
    body.messages
      .flatMap((message) => message.content)
      .filter((part) => part.type === 'tool_result')
      .map((part) => asText(part.content)),
  events({ text, tool, input, cut }, id, { model }) {
    const blocks = [
      text !== undefined && [
        { type: 'text', text: '' },
        { type: 'text_delta', text },
      ],
      tool && [
        { type: 'tool_use', id: `toolu_${id}`, name: tool, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(input) },
      ],
    ].filter(Boolean);
    const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [] };
    return named([
      { type: 'message_start', message: { ...message, usage: { input_tokens: usage.input, output_tokens: 0 } } },
      ...blocks.flatMap(([content_block, delta], index) => [
        { type: 'content_block_start', index, content_block },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ]),
      {
        type: 'message_delta',
        delta: { stop_reason: tool ? 'tool_use' : cut ? 'max_tokens' : 'end_turn' },
        usage: { output_tokens: usage.output },
      },
      { type: 'message_stop' },
    ]);
  },
};

const responses = {
  name: 'responses',
  path: /\/v1\/responses$/,
  tools: (body) =>
    (body.tools ?? []).flatMap((tool) =>
      tool.type === 'namespace' ? tool.tools.map(({ name }) => `${tool.name}.${name}`) : (tool.name ?? tool.type),
    ),
  results: (body) => body.input.filter((item) => item.type?.endsWith('_output')).map((item) => asText(item.output)),
  events({ text, tool, input }, id) {
    const [name, namespace] = tool?.split('.').reverse() ?? [];
    const call =
      typeof input === 'string'
        ? { type: 'custom_tool_call', input }
        : { type: 'function_call', arguments: JSON.stringify(input) };
    const content = [{ type: 'output_text', text }];
    const items = [
      text !== undefined && { type: 'message', role: 'assistant', id: `msg_${id}`, content },
      tool && { ...call, name, namespace, id: `fc_${id}`, call_id: `call_${id}` },
    ].filter(Boolean);
    const counts = { input_tokens: usage.input, output_tokens: usage.output, total_tokens: usage.input + usage.output };
    return named([
      { type: 'response.created', response: { id: `resp_${id}` } },
      ...items.map((item) => ({ type: 'response.output_item.done', item })),
      { type: 'response.completed', response: { id: `resp_${id}`, usage: counts } },
    ]);
  },
};

const gemini = {
  name: 'gemini',
  path: /:streamGenerateContent$/,
  tools: (body) => (body.tools ?? []).flatMap((tool) => tool.functionDeclarations ?? []).map((tool) => tool.name),
  results: (body) =>
    body.contents
      .flatMap((content) => content.parts)
      .filter((part) => part.functionResponse)
      .map((part) => asText(part.functionResponse.response)),
  events({ text, tool, input, cut }) {
    const parts = [text !== undefined && { text }, tool && { functionCall: { name: tool, args: input } }];
    const content = { role: 'model', parts: parts.filter(Boolean) };
    return plain([
      {
        candidates: [{ content, finishReason: cut ? 'MAX_TOKENS' : 'STOP', index: 0 }],
        usageMetadata: { promptTokenCount: usage.input, candidatesTokenCount: usage.output },
      },
    ]);
  },
};

const chat = {
  name: 'chat',
  path: /\/v1\/chat\/completions$/,
  tools: (body) => (body.tools ?? []).map((tool) => (tool.function ?? tool.custom).name),
  results: (body) => body.messages.filter(({ role }) => role === 'tool').map(({ content }) => asText(content)),
  events({ text, tool, input, cut }, id, { model }) {
    const chunk = { id: `chatcmpl-${id}`, object: 'chat.completion.chunk', created: 1, model };
    const call = { name: tool, arguments: JSON.stringify(input) };
    const tool_calls = tool && [{ index: 0, id: `call_${id}`, type: 'function', function: call }];
    const finish_reason = tool ? 'tool_calls' : cut ? 'length' : 'stop';
    return [
      ...plain([
        { ...chunk, choices: [{ index: 0, delta: { role: 'assistant', content: text, tool_calls } }] },
        {
          ...chunk,
          choices: [{ index: 0, delta: {}, finish_reason }],
          usage: { prompt_tokens: usage.input, completion_tokens: usage.output },
        },
      ]),
      'data: [DONE]\n\n',
    ];
  },
};

export const formats = [anthropic, responses, gemini, chat];
