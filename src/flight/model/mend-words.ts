// What the card says of a proposed mend.
import { counted, formatFixed } from '../../common/text';
import { lengthInWords } from '../../terrain/core';
import { isPastLimit, type Leftover, type Mend } from '../core';

/** A wider area does not help where the peak is on a cliff's edge, which a mend never moves. */
const GROUND_REMEDY = 'A mend cannot move that ground far enough. Widen the area, or use Smooth there.';

const REMEDIES: Readonly<Record<Leftover['cause'], string>> = {
  cliff: 'Only a cliff can mend it: lower it, or set its steps further apart.',
  trees: 'Felling the trees there would mend it.',
  building: 'What stands there lifts flyers too far: move it, or give it a lower fly-over height.',
  edge: "It is too near the area's edge. Choose a wider area.",
  vertex: GROUND_REMEDY,
  ground: GROUND_REMEDY,
};

export function percentOf(slope: number): string {
  return `${formatFixed(100 * slope, 0)}%`;
}

export function movedCountOf({ moveMeters }: Mend): number {
  return moveMeters.filter((meters) => meters !== 0).length;
}

function changeInWords(mend: Mend): string {
  const raised = Math.max(...mend.moveMeters);
  const lowered = -Math.min(...mend.moveMeters);
  const ways = [
    ...(raised > 0 ? [`${lengthInWords(mend, raised, 2)} up`] : []),
    ...(lowered > 0 ? [`${lengthInWords(mend, lowered, 2)} down`] : []),
  ];
  return `${counted(movedCountOf(mend), 'vertex', 'vertices')}, by at most ${ways.join(' and ')}`;
}

export interface MendWords {
  readonly verdict: string;
  readonly details: readonly string[];
}

export function mendInWords(mend: Mend, limit: number): MendWords {
  const { slopeBefore, slopeAfter, leftovers, isFellingEnough } = mend;
  if (!isPastLimit(slopeBefore, limit))
    return { verdict: `Nothing to mend: the steepest here is ${percentOf(slopeBefore)}.`, details: [] };
  const [worst] = leftovers;
  const felling = isFellingEnough && worst?.cause !== 'trees' ? ['Felling the trees here would do instead.'] : [];
  if (!worst) {
    const verdict = `From ${percentOf(slopeBefore)} to ${percentOf(slopeAfter)}.`;
    return { verdict, details: [`It moves ${changeInWords(mend)}.`, ...felling] };
  }
  const rest =
    movedCountOf(mend) > 0 ? [`The ground can mend some gentler places by moving ${changeInWords(mend)}.`] : [];
  return {
    verdict: `A lurch of ${percentOf(worst.slope)} would remain.`,
    details: [REMEDIES[worst.cause], ...felling, ...rest],
  };
}
