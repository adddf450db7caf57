/** Finds the paths and URLs in a request. */
import { maskWhere } from './payload.ts';

export interface References {
  files: string[];
  urls: string[];
}

const token = /[^\s\0"'`<>|“”‘’]+/g;
const mayRefer = /[/\\]|\.\w|file\b/;
const url = /\b(?:https?|ftp|ssh|file):\/\/.+|^www\..+/i;
const extension =
  /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|c|cc|cpp|h|hpp|cs|csproj|php|sh|ps1|sql|html?|s?css|vue|svelte|mdx?|rst|txt|jsonc?|jsonl|ya?ml|toml|ini|cfg|conf|env|xml|csv|tsv|lock|log|tf|proto|graphql|ipynb|pdf|docx?|xlsx?|pptx?|png|jpe?g|gif|svg|zip|gz|diff|patch|mod|gradle|exs?|lua|dart|scala)$/i;
const bareFile = /^(?:Dockerfile|Makefile|Jenkinsfile|Gemfile|\.(?:env|git|npm|docker|eslint|prettier)[\w.-]*)$/;
const product = /^(?:node|next|nuxt|vue|react|express|nest|three|d3|chart|ember|angular|nlp)\.js$/i;
const rooted =
  /^(?:\.{1,2}[/\\]|~\/|[a-z]:\\|\/[\w.-]+\/|(?:src|lib|tests?|docs|apps?|packages|scripts|bin|cmd|pkg)\/)/i;

/** More than anyone lists on purpose. The rest still reach the agent inside the request. */
const most = 1000;

function withoutPunctuation(text: string): string {
  let end = text.length;
  const closes = (mark: string) => '.,;:!?]}*'.includes(mark) || (mark === ')' && !balanced);
  const balanced = text.includes('(', 1);
  while (end > 0 && closes(text[end - 1]!)) end--;
  return text.slice(0, end);
}

function urlIn(word: string): string | undefined {
  const found = url.exec(word);
  return found ? withoutPunctuation(found[0]) : undefined;
}

function pathIn(word: string): string | undefined {
  if (word.length > 1024 || !mayRefer.test(word)) return undefined;
  const path = withoutPunctuation(word.replace(/^[([{@*]+/, '')).replace(/(?::\d+){1,2}$/, '');
  if (/[=(){}$@]/.test(path) || product.test(path)) return undefined;
  const isPath = extension.test(path) || bareFile.test(path) || rooted.test(path) || /\w\/$/.test(path);
  return isPath ? path : undefined;
}

export function referencesIn(request: string): References {
  const files = new Set<string>();
  const urls = new Set<string>();
  if (mayRefer.test(request)) {
    for (const [word] of request.matchAll(token)) {
      const address = urlIn(word);
      const [found, list] = address ? [address, urls] : [pathIn(word), files];
      if (found && list.size < most) list.add(found);
    }
  }
  return { files: [...files], urls: [...urls] };
}

/** Hides URLs, and paths that have folders. A bare "README.md" says what kind of work this is, so it stays. */
export function maskReferences(masked: string): string {
  if (!/[/\\]/.test(masked)) return masked;
  const unpunctuated = /[^\s\0]*[^\s\0.,;:!?]|[.,;:!?]+/g;
  return maskWhere(masked, unpunctuated, (word) => /[/\\]/.test(word) && (urlIn(word) ?? pathIn(word)) !== undefined);
}
