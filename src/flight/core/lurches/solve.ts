// The smallest change of ground that can be found to keep an area's fly surface within a limit.
import type { OnProgress } from '../../../terrain/core';
import { giveBack } from './give-back';
import type { MendProblem } from './mend-problem';
import { forEachIn, indexIn, mendSiteOf } from './mend-site';
import { MOST_ROUNDS, searchForMoves } from './search';

/** After a failed search, the facets that pulled at least this share as hard as the hardest are given up. */
const GIVE_UP_SHARES = [0.5, 0.25, 0.1, 0.02];

/** The move of each vertex of the area in steps, row by row. Facets that cannot be mended get no worse. */
export function solveMend(problem: MendProblem, onProgress?: OnProgress): Float64Array {
  const { area } = problem;
  const site = mendSiteOf(problem);
  const { risesBefore, risesAllowed } = site;
  const areaMoves = new Float64Array(area.columns * area.rows);
  for (let attempt = 0; ; attempt++) {
    const wanted = [...risesBefore.keys()].filter((at) => risesBefore[at]! > risesAllowed[at]!);
    if (wanted.length === 0) return areaMoves;
    // Each attempt takes half of what is left of the progress bar.
    const onRound = (round: number): void => onProgress?.(1 - (2 - round / MOST_ROUNDS) / (2 << attempt));
    const { moves, isMet, strains } = searchForMoves(site, onRound);
    if (isMet) {
      giveBack(site, moves);
      forEachIn(area, (column, row) => {
        areaMoves[indexIn(area, column, row)] = moves[indexIn(site.smooth.window, column, row)]!;
      });
      return areaMoves;
    }
    const hardest = Math.max(...wanted.map((at) => strains[at]!));
    const share = GIVE_UP_SHARES[attempt] ?? 0;
    for (const at of wanted) if (strains[at]! >= share * hardest) risesAllowed[at] = risesBefore[at]!;
  }
}
