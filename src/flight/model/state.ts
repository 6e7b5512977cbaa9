import { clamp } from '../../common/maths';
import { memoByIdentity } from '../../common/memo';
import { mapObstaclesOf, standingProps } from '../../placement/core';
import type { Level, State } from '../../store';
import type { Rect, Vertex } from '../../terrain/core';
import {
  flyerPose,
  obstaclesAmong,
  type Airspace,
  type Flight,
  type FlightSim,
  type Flyer,
  type FlyerPose,
  type LurchReport,
  type Mend,
} from '../core';

export interface Proposal {
  /** All that it was worked out from. */
  readonly inputs: readonly unknown[];
  /** The mend, or why there can be none. */
  readonly outcome: Mend | string;
}

export interface FlightUi {
  /** The flyer in the panel and the profile. It may be past the last; see `flyerInFocus`. */
  readonly flyerIndex: number;
  readonly explainedNode: Vertex | null;
  readonly showsProfile: boolean;
  readonly showsFootUnit: boolean;
  readonly showsFlyNodes: boolean;
  readonly showsFlyerLabels: boolean;
  readonly showsFlySurface: boolean;
  readonly showsLiftMap: boolean;
  readonly showsModelGap: boolean;
  readonly showsLurches: boolean;
  /** The steepest that the fly surface may be without counting as a lurch. */
  readonly lurchPercent: number;
  /** It follows the level a moment late. */
  readonly lurchReport: LurchReport | null;
  /** The vertices that a mend may move. */
  readonly mendArea: Rect | null;
  /** It may be for an earlier level, area or limit; see `proposalIn`. */
  readonly proposal: Proposal | null;
}

declare module '../../store/state' {
  interface Level {
    readonly flight: Flight;
  }
  interface Sim {
    readonly flight: FlightSim;
  }
  interface UiState extends FlightUi {}
}

export const INITIAL_FLIGHT_UI: FlightUi = {
  flyerIndex: 0,
  explainedNode: null,
  showsProfile: false,
  showsFootUnit: false,
  showsFlyNodes: false,
  showsFlyerLabels: true,
  showsFlySurface: false,
  showsLiftMap: false,
  showsModelGap: false,
  showsLurches: false,
  lurchPercent: 75,
  lurchReport: null,
  mendArea: null,
  proposal: null,
};

export const airspaceOf = memoByIdentity(({ terrain, placement, flight }: Level): Airspace => ({
  terrain,
  ...obstaclesAmong(standingProps({ terrain, placement }), placement.models),
  destructables: placement.map && mapObstaclesOf(placement.map),
  rules: flight.rules,
}));

export const NO_FLYER = 'There is no flyer. Add one in Place mode.';

export function flyerInFocus({ level, ui }: State): { readonly flyer: Flyer; readonly index: number } | undefined {
  const { flyers } = level.flight;
  const index = clamp(ui.flyerIndex, 0, flyers.length - 1);
  const flyer = flyers[index];
  return flyer && { flyer, index };
}

/** Where a flyer is after the last tick. */
export function presentPose({ level, sim }: State, flyer: Flyer, index: number): FlyerPose {
  return flyerPose(airspaceOf(level), flyer, sim.flight[index]?.travelledMeters ?? 0);
}
