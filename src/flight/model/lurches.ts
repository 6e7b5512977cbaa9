// The list of the whole map's lurches, kept in step with the level while it is shown.
import { directionOf, lookingAt } from '../../common/camera';
import { pointAlong } from '../../common/maths';
import { haveSameItems } from '../../common/memo';
import { field, logScale } from '../../common/params';
import { FLIGHT_PURPOSES } from '../../common/purpose';
import { closeCards, uiParam, updateUi, type Level, type State, type Store } from '../../store';
import {
  columnAt,
  grownRect,
  overlapOf,
  rectBetween,
  rowAt,
  surfaceAt,
  wholeRect,
  type Rect,
} from '../../terrain/core';
import {
  canRankLurches,
  flyGridOf,
  placeOfLurch,
  refreshed,
  reportLurches,
  type FlyGrid,
  type MapLurch,
} from '../core';
import { LURCH_CARD } from './cards';
import { airspaceOf, INITIAL_FLIGHT_UI, type FlightUi } from './state';
import { isLurchToolInHand } from './tools';

/** The list follows a brush stroke this far behind. */
const DELAY_MS = 120;
/** The ground around a lurch that its mend may move. */
const ROOM_CELLS = 6;
const VIEW = { pitchDegrees: -50, distanceInSides: 2.6, dropInSides: 0.2 };

export const LURCH_LIMIT = uiParam<FlightUi>(INITIAL_FLIGHT_UI, {
  kind: 'number',
  id: 'fly.lurchLimit',
  label: 'Lurch limit',
  help: 'The most that a flyer may rise or fall, as a share of the way that it flies. One straight cliff layer is 25% or 50%.',
  unit: '%',
  min: 1,
  max: 1000,
  decimals: 0,
  slider: () => logScale(10, 300),
  purposes: FLIGHT_PURPOSES,
  ...field<FlightUi, 'lurchPercent'>('lurchPercent'),
});

export function lurchLimitOf({ ui }: State): number {
  return ui.lurchPercent / 100;
}

/** All that the lurches depend on. An edit of anything else, such as the fog, leaves these the same. */
export function lurchInputsOf(state: State): unknown[] {
  const { terrain, props, buildings, destructables, rules } = airspaceOf(state.level);
  return [state.ui.lurchPercent, terrain, rules.model === 'engine' && props, buildings, destructables, rules];
}

/** No flyer leaves a map's playable area, and the steepest cliffs are often those that wall it in. */
function playableVerticesOf({ terrain, placement }: Level): Rect {
  if (!placement.map?.bounds) return wholeRect(terrain);
  const { northWest, southEast } = placement.map.bounds;
  return rectBetween(
    columnAt(terrain, northWest.x),
    rowAt(terrain, southEast.z),
    columnAt(terrain, southEast.x),
    rowAt(terrain, northWest.z),
  );
}

export function keepLurchesListed(store: Store): void {
  let grid: FlyGrid | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function list(): void {
    timer = undefined;
    const state = store.getState();
    if (!state.ui.showsLurches || !canRankLurches(state.level.terrain)) {
      grid = undefined;
      updateUi(store, { lurchReport: null });
      return;
    }
    // One tile of nodes at a time, so that a large map does not stall the page.
    grid = refreshed(flyGridOf(airspaceOf(state.level), grid), () => true);
    if (grid.stale.size > 0) timer = setTimeout(list);
    else updateUi(store, { lurchReport: reportLurches(grid, lurchLimitOf(state), playableVerticesOf(state.level)) });
  }

  store.subscribe(
    (state) => (state.ui.showsLurches ? [state.level.id, ...lurchInputsOf(state)] : []),
    () => (timer ??= setTimeout(list, DELAY_MS)),
    { equalityFn: haveSameItems },
  );
  store.subscribe(
    ({ ui }) => ui.showsLurches,
    (isShown) => (isShown ? closeCards(store, LURCH_CARD.id) : updateUi(store, { mendArea: null })),
  );
  // The two cards together would cover half of the view.
  store.subscribe(
    ({ ui }) => ui.showsProfile,
    (isShown) => isShown && LURCH_CARD.close(store),
  );
  store.subscribe(
    ({ ui }) => isLurchToolInHand(ui),
    (isInHand) => isInHand && updateUi(store, { showsLurches: true }),
  );
}

/** Chooses the ground around it for mending, and looks at that from the same side as before. */
export function goToLurch(store: Store, lurch: MapLurch): void {
  const { level, ui } = store.getState();
  const { terrain } = level;
  const mendArea = overlapOf(grownRect(lurch.extent, ROOM_CELLS), playableVerticesOf(level));
  const sideMeters = Math.max(mendArea.columns, mendArea.rows) * terrain.cellMeters;
  const place = placeOfLurch(terrain, lurch);
  // Aiming low puts the lurch above the card.
  const target = { ...place, y: surfaceAt(terrain, place) - VIEW.dropInSides * sideMeters };
  const eye = pointAlong(
    target,
    directionOf(ui.camera.yawDegrees, VIEW.pitchDegrees),
    -VIEW.distanceInSides * sideMeters,
  );
  updateUi(store, { mendArea, camera: lookingAt(eye, target) });
}
