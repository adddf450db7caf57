/** Sorts what an agent says of itself into what it does, what it is asked, and what it leaves to others. */
import type { Agent } from '../../registry/schema.ts';

export interface Profile {
  /** As spaced words. */
  name: string;
  /** The description, less its example blocks and what it rules out. */
  summary: string;
  /** Intent, triggers and useWhen. */
  phrases: string[];
  /** Its own, and those quoted in the description. */
  examples: string[];
  /** The examples that are quotations in the summary. */
  quoted: string[];
  /** Work that the description or avoidWhen rules out. */
  avoided: string[];
  /** Ruled-out work that names a better agent, as "NOT contracts (that is legal)" does. */
  referrals: { text: string; agent: string }[];
  /** Work that other agents say is this one's. Only `profilesOf` can tell. */
  referred: string[];
}

const longestDescription = 20_000;

const exampleBlock = /<example>[\s\S]*?(?:<\/example>|$)/gi;
const userTurn = /\buser:([\s\S]*?)(?:\bassistant:|<commentary>|<\/example>|$)/i;
const quotation = /(?<![^\s(:,[])(?:"[^"]{3,200}"|“[^“”]{3,200}”|'(?:[^']|(?<=\w)'(?=\w)){3,200}'(?!\w))/g;
const sentenceEnd = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc)\.)\s+|\n/;
const refusal =
  /\bNOT\b|\b(?:[Dd]o not|[Dd]on't|DO NOT|[Dd]o NOT|[Nn]ever|[Ss]hould not be|[Nn]ot to be) (?:use|USE|trigger|TRIGGER|invoke|activate|load|apply)|\b[Nn]ot (?:for|when|intended|meant|suitable)\b|^(?:Not|Avoid (?:for|when)|Skip (?:for|when|if)|SKIP|Excludes?|Refuse|Route elsewhere)\b/;
/** An agent's name, perhaps after that of its package, as in `owner/package@name`. */
const mention = String.raw`\x60?(?:[\w./-]{1,80}@)?([\w:-]{1,80})`;
const inBrackets = String.raw`\((?:(?:that(?: is|'s)|[Uu]se|[Ss]ee|→|->) ){0,2}(?:the )?${mention}[^()]{0,120}\)`;
/** Outside brackets, only backticks or a hyphen tell a name from an ordinary word. */
const pointer = String.raw`(?:[,;—→] (?:[Uu]se|[Ss]ee|prefer)|\bthat is) (?:the )?(?=\x60|\w{1,40}-\w)${mention}`;
const referral = new RegExp(`${inBrackets}|${pointer}`, 'g');
/** "For X, see `other`" rules X out without a word of refusal. */
const redirection = /^For .{3,300}?(?:, see|→ [Ss]ee|, use(?=.{1,100} instead)) (?=\x60|\w{1,40}-\w)/;
const boilerplate =
  /\b(?:(?:should be )?used?(?: this)?(?: skill| agent| command| tool)?(?: proactively)? (?:when(?:ever)?|for|to)|the user(?: asks| wants| needs)?|trigger(?:s| phrases)?(?=:| include)|examples?:)/gi;

export function profileOf(agent: Agent): Profile {
  const profile: Profile = {
    name: '',
    summary: '',
    phrases: [],
    examples: [],
    quoted: [],
    avoided: [],
    referrals: [],
    referred: [],
  };
  if (agent.manual) return profile;
  profile.name = agent.name.replace(/([a-z])([A-Z][a-z])/g, '$1 $2').replace(/[-_:/]+/g, ' ');
  profile.phrases = [...(agent.intent ? [agent.intent] : []), ...agent.triggers, ...agent.useWhen];
  profile.examples = [...agent.examples];
  profile.avoided = [...agent.avoidWhen];
  mine(agent.description.slice(0, longestDescription), profile);
  return profile;
}

function mine(description: string, profile: Profile): void {
  // Many definitions spell their line breaks as a backslash and an n.
  const prose = description
    .replace(/\\{1,2}n(?![a-z]{3})|\\{1,2}n(?=user|assist)/g, '\n')
    .replace(exampleBlock, (block) => {
      const request = userTurn.exec(block)?.[1]?.trim();
      if (request) profile.examples.push(request.replace(/^\\?["']|\\?["']$/g, ''));
      return '\n';
    });
  // A quoted request may hold a full stop or a "not" of its own.
  const masked = prose.replace(quotation, (quoted) => '_'.repeat(quoted.length));
  const kept: string[] = [];
  let from = 0;
  for (const sentence of masked.split(sentenceEnd)) {
    const start = masked.indexOf(sentence, from);
    from = start + sentence.length;
    const cut = start + ((redirection.exec(sentence) ?? refusal.exec(sentence))?.index ?? sentence.length);
    kept.push(prose.slice(start, cut));
    if (cut < from) ruleOut(prose.slice(cut, from), profile);
  }
  const summary = kept.join(' ');
  profile.quoted = Array.from(summary.matchAll(quotation), ([quoted]) => quoted.slice(1, -1));
  profile.examples.push(...profile.quoted);
  profile.summary = summary.trim();
}

function ruleOut(text: string, profile: Profile): void {
  let from = 0;
  for (const match of text.matchAll(referral)) {
    profile.referrals.push({
      text: text.slice(from, match.index).replace(refusal, ''),
      agent: (match[1] ?? match[2])!,
    });
    from = match.index + match[0].length;
  }
  profile.avoided.push(text.replace(referral, '').replace(refusal, ''));
}

/** A summary without the words that every description uses to introduce its purpose. */
export const gistOf = (summary: string): string => summary.replace(boilerplate, ' ');

/** Each agent's profile, with the work that the others refer to it. */
export function profilesOf(agents: readonly Agent[]): Profile[] {
  const profiles = agents.map(profileOf);
  const places = new Map(agents.flatMap(({ name, manual }, at) => (manual ? [] : [[name, at]])));
  for (const [at, { referrals }] of profiles.entries()) {
    for (const { text, agent } of referrals) {
      const other = places.get(`${agents[at]!.plugin}:${agent}`) ?? places.get(agent);
      if (other !== undefined) profiles[other]!.referred.push(text);
    }
  }
  return profiles;
}
