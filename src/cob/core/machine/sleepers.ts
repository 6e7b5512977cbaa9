// A min-heap on wake time. It sifts exactly as the engine's does, because that decides the order of equal wake times.
import type { Thread } from './state';

function siftUp(heap: Thread[], from: number, thread: Thread): void {
  let hole = from;
  while (hole > 0 && heap[(hole - 1) >> 1]!.wakeMs > thread.wakeMs) {
    heap[hole] = heap[(hole - 1) >> 1]!;
    hole = (hole - 1) >> 1;
  }
  heap[hole] = thread;
}

export function addSleeper(heap: Thread[], thread: Thread): void {
  siftUp(heap, heap.length, thread);
}

export function takeEarliest(heap: Thread[]): Thread {
  const earliest = heap[0]!;
  const last = heap.pop()!;
  if (heap.length === 0) return earliest;
  let hole = 0;
  for (let left = 1; left < heap.length; left = 2 * hole + 1) {
    const child = left + 1 < heap.length && heap[left + 1]!.wakeMs <= heap[left]!.wakeMs ? left + 1 : left;
    heap[hole] = heap[child]!;
    hole = child;
  }
  siftUp(heap, hole, last);
  return earliest;
}
