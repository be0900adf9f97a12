// Load generator shared by both peers; prints one JSON line. Started by ../contenders.py.
// Usage: node load.mjs CLIENT_MODULE PORT SERVER_PID ROOMS SECONDS RATE
// With SECONDS = 0 it only connects, and reports memory per idle connection.
import { subscribe } from "node:diagnostics_channel";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { SEATS, nextMove } from "./rules.mjs";

const WARM_UP_MS = 3000; // closed loop, so that V8 has optimised the server before we measure
const SETTLE_MS = 1000;
const US_PER_TICK = 10_000; // USER_HZ is 100 on Linux

const { openRoom } = await import(`./${process.argv[2]}`);
const [port, pid, roomCount, seconds, rate] = process.argv.slice(3).map(Number);

const sockets = [];
subscribe("net.client.socket", ({ socket }) => sockets.push(socket));
const bytesReceived = () => sockets.reduce((sum, socket) => sum + socket.bytesRead, 0);

function serverCpuUs() {
  if (existsSync(`/proc/${pid}/schedstat`)) {
    // Nanoseconds, thread by thread. Node keeps its threads for life, so none of their time goes missing.
    const threadNs = (thread) => parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"));
    const ns = readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + threadNs(thread), 0);
    if (ns > 0) return ns / 1000;
  }
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) * US_PER_TICK; // utime + stime, all threads
}
const serverRssKib = () => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);

let latencies = [];
let periodMs = 0; // time between moves in one room; 0 is the closed loop

/** Opens a room that plays itself, and returns the function that starts it. */
async function openTable(index) {
  const inFlight = new Map(); // seq after the move -> { sentAt, waiting }
  const play = (seat) => {
    const view = seats[seat].view();
    inFlight.set(view.seq + 1, { sentAt: performance.now(), waiting: SEATS });
    seats[seat].send(nextMove(view));
  };
  const seats = await openRoom(port, (seat, { seq }) => {
    const now = performance.now();
    const move = inFlight.get(seq);
    if (--move.waiting === 0) {
      latencies.push(now - move.sentAt);
      inFlight.delete(seq);
    }
    if (seq % SEATS !== seat) return;
    if (periodMs === 0) return play(seat);
    // Rooms take evenly spread slots in the period; timers may fire a little early.
    const phase = (index / roomCount) * periodMs;
    const due = (Math.floor((now + 2 - phase) / periodMs) + 1) * periodMs + phase;
    setTimeout(play, due - now, seat);
  });
  return () => play(0);
}

async function openTables() {
  const tables = [];
  for (let index = 0; index < roomCount; index++) tables.push(await openTable(index));
  return tables;
}

async function measureMemory() {
  await openTable(0); // loads the server's lazy code paths before the baseline
  await sleep(SETTLE_MS);
  const before = serverRssKib();
  await openTables();
  await sleep(2 * SETTLE_MS);
  return { rss_kib_per_conn: (serverRssKib() - before) / (roomCount * SEATS) };
}

async function measureMoves() {
  for (const start of await openTables()) start();
  await sleep(WARM_UP_MS);
  if (rate > 0) {
    periodMs = (1000 * roomCount) / rate;
    await sleep(SETTLE_MS);
  }
  latencies = [];
  const [cpu, bytes, began] = [serverCpuUs(), bytesReceived(), performance.now()];
  await sleep(1000 * seconds);
  const moves = latencies.length;
  if (moves === 0) throw new Error("no move completed");
  const totals = {
    cpu_us_per_move: (serverCpuUs() - cpu) / moves,
    moves_per_s: (1000 * moves) / (performance.now() - began),
    bytes_per_move: (bytesReceived() - bytes) / moves,
  };
  latencies.sort((a, b) => a - b);
  return { ...totals, p50_ms: latencies[Math.floor(moves * 0.5)], p99_ms: latencies[Math.floor(moves * 0.99)] };
}

console.log(JSON.stringify(await (seconds > 0 ? measureMoves() : measureMemory())));
process.exit(0);
