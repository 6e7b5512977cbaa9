// A min-heap on wake time. It sifts exactly as the engine's does, because in Spring that decides the order of equal wake times.
import type { Machine, Thread } from './state';

/** Recoil breaks a tie in favour of the older thread. */
function wakesAfter({ engine }: Machine, a: Thread, b: Thread): boolean {
  return a.wakeMs > b.wakeMs || (a.wakeMs === b.wakeMs && engine === 'recoil' && a.id > b.id);
}

function siftUp(machine: Machine, from: number, thread: Thread): void {
  const heap = machine.sleepers;
  let hole = from;
  while (hole > 0 && wakesAfter(machine, heap[(hole - 1) >> 1]!, thread)) {
    heap[hole] = heap[(hole - 1) >> 1]!;
    hole = (hole - 1) >> 1;
  }
  heap[hole] = thread;
}

export function addSleeper(machine: Machine, thread: Thread): void {
  siftUp(machine, machine.sleepers.length, thread);
}

export function takeEarliest(machine: Machine): Thread {
  const heap = machine.sleepers;
  const earliest = heap[0]!;
  const last = heap.pop()!;
  if (heap.length === 0) return earliest;
  let hole = 0;
  for (let left = 1; left < heap.length; left = 2 * hole + 1) {
    const child = left + 1 < heap.length && !wakesAfter(machine, heap[left + 1]!, heap[left]!) ? left + 1 : left;
    heap[hole] = heap[child]!;
    hole = child;
  }
  siftUp(machine, hole, last);
  return earliest;
}
