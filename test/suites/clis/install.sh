# Source this from a file of .ci/suites. It installs the pinned programs once for each lockfile, in a cache that all
# checkouts share, and exports ROUTESLIP_TEST_CLIS, the folder that holds their node_modules.
clis_source=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
clis_key=$(git hash-object "$clis_source/package-lock.json" | cut -c1-16)
export ROUTESLIP_TEST_CLIS="${XDG_CACHE_HOME:-$HOME/.cache}/routeslip-tests/clis-$clis_key"

if [ ! -d "$ROUTESLIP_TEST_CLIS" ]; then
  mkdir -p "$(dirname "$ROUTESLIP_TEST_CLIS")"
  clis_draft=$(mktemp -d "$ROUTESLIP_TEST_CLIS.XXXXXX")
  cp "$clis_source/package.json" "$clis_source/package-lock.json" "$clis_draft"
  # Two packages need their scripts, to put a binary in place. The other scripts compile optional add-ons.
  (cd "$clis_draft" && npm ci --ignore-scripts --no-audit --no-fund && npm rebuild @anthropic-ai/claude-code opencode-ai) ||
    { rm -rf "$clis_draft"; exit 1; }
  # The folder appears whole or not at all. If another checkout finished first, its copy stays.
  node -e 'fs.renameSync(process.argv[1], process.argv[2])' "$clis_draft" "$ROUTESLIP_TEST_CLIS" 2>/dev/null || rm -rf "$clis_draft"
fi
