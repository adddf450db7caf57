// Times one contestant's chains in a process of its own, and prints the CPU milliseconds that a chain takes.
const { name, steps, warmUp, chains, ...options } = JSON.parse(process.argv[2]);
const chain = await (await import(`./chains/${name}.js`)).prepare(steps, options);

async function repeat(times) {
  for (let count = 0; count < times; count++) {
    if ((await chain()) !== steps) throw new Error(`${name} did not run all ${steps} steps.`);
  }
}

await repeat(warmUp);
const before = process.cpuUsage();
await repeat(chains);
const { user, system } = process.cpuUsage(before);
console.log((user + system) / 1000 / chains);
process.exit();
