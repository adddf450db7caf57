/** Prompts that are no task, whatever agents there are. */

/** `/name`, Codex's `$name` and `!command`. A path such as /etc/hosts is none of them. */
const invocation = /^(?:\/[^\s/]*(?:\s|$)|\$[a-z][\w:-]*(?:\s|$)|!)/;

/** Hosts wrap their own messages in a tag such as `<task-notification>`, or open them with a set phrase. */
const hostWritten =
  /^(?:<[a-z]+[-_][\w-]+[\s>]|\[Request interrupted|Stop hook feedback|This session is being continued from|Caveat: The messages below)/;

const LONGEST_REPLY = 60;
const replying = new Set(
  `a agreed ahead all alright and approve approved both cancel carry confirm confirmed continue correct do done exactly fine
  first for go going good great is it keep last let's lgtm looks me n nah next no nope not now ok okay on one option perfect
  please proceed right second skip sounds stop sure thank thanks that that's the third this to wait with works y yeah yep
  yes yet you yup`.split(/\s+/),
);

/** One word, or a few that only answer the host's last message. */
function isShortReply(prompt: string): boolean {
  if (prompt.length > LONGEST_REPLY) return false;
  const words = prompt.toLowerCase().match(/[a-z'\u00c0-\u1fff]+|[\u3040-\ud7ff]/g) ?? [];
  return words.length < 2 || words.every((word) => replying.has(word));
}

export function isTask(prompt: string): boolean {
  const text = prompt.trim();
  return !invocation.test(text) && !hostWritten.test(text) && !isShortReply(text);
}
