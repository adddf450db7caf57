/** Preloaded to record a process's peak memory in kilobytes. Linux's `maxRSS` would count the parent's at the fork. */
const { readFileSync, writeFileSync } = require('node:fs');

const peak = () =>
  process.platform === 'linux'
    ? /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]
    : process.resourceUsage().maxRSS;

process.on('exit', () => writeFileSync(process.env.PEAK_FILE, String(peak())));
